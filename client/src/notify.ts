import { commands, type Disposable, window } from "vscode";
import { getErrorMessage } from "../../server/src/util/user-error.ts";

const SHOW_MESSAGE_BY_LEVEL = {
  information: window.showInformationMessage,
  warning: window.showWarningMessage,
  error: window.showErrorMessage,
};

/**
 * Always adds a button, because VS Code truncates a notification without one to one line. Resolves to true if it is
 * clicked.
 */
export async function showNotification(
  level: keyof typeof SHOW_MESSAGE_BY_LEVEL,
  message: string,
  button = "OK",
): Promise<boolean> {
  return (await SHOW_MESSAGE_BY_LEVEL[level](escapeUiText(message), button)) === button;
}

/** Escapes `$(name)`, which labels render as an icon, and `[a](b)`, which notifications render as a link. */
export const escapeUiText = (text: string): string => text.replace(/(?<=[$\]])\(/g, "\u200b(");

/** Registers a command, and shows an error that it throws in full. */
export const registerNotifyingCommand = <Argument>(
  id: string,
  run: (argument?: Argument) => Promise<unknown>,
): Disposable => commands.registerCommand(id, (argument?: Argument) => run(argument).catch(showError));

export const showError = (error: unknown): undefined => void showNotification("error", getErrorMessage(error));
