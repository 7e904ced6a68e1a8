import { type QuickPickItem, QuickPickItemKind, window } from "vscode";
import type { CrawlerOption } from "../../../server/src/features/tester/setup.ts";
import { escapeUiText } from "../notify.ts";

interface CrawlerItem extends QuickPickItem {
  readonly name?: string;
}

const createCrawlerItem = ({ name, description }: CrawlerOption): CrawlerItem => ({
  name,
  label: escapeUiText(name),
  description,
});

/** The label is not `name`: an exact match would sort first, so typing "openai" would not select GPTBot. */
const createCustomNameItem = (name: string): CrawlerItem => ({
  name,
  label: "Use this name",
  detail: escapeUiText(name),
  alwaysShow: true,
});

/** Prompts for a known crawler or a custom name. */
export function pickCrawler(offers: readonly CrawlerOption[]): Promise<string | undefined> {
  const createSection = (label: string, isInFile: boolean): CrawlerItem[] => [
    { label, kind: QuickPickItemKind.Separator },
    ...offers.filter((offer) => offer.isInFile === isInFile).map(createCrawlerItem),
  ];
  const crawlerItems = [...createSection("in this file", true), ...createSection("other crawlers", false)];
  const picker = window.createQuickPick<CrawlerItem>();
  picker.placeholder = "Choose a crawler, or type any name";
  picker.matchOnDescription = true;
  picker.items = crawlerItems;
  picker.onDidChangeValue((value) => {
    const name = value.trim();
    const isNew = name && !offers.some((offer) => offer.name.toLowerCase() === name.toLowerCase());
    picker.items = isNew ? [...crawlerItems, createCustomNameItem(name)] : crawlerItems;
  });
  return new Promise((resolve) => {
    picker.onDidAccept(() => {
      resolve(picker.selectedItems[0]?.name);
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
    picker.show();
  });
}
