import type { Diagnostic } from "vscode-languageserver-types";
import type { DocumentContext } from "../site/document-context.ts";
import type { LineMapper } from "../util/line-references.ts";

/** The input of a language feature besides the text: the document's context and the client's capabilities. */
export interface FeatureContext extends DocumentContext {
  readonly uri: string;
  /** Whether the client is the Robots Lens extension, which registers the `robotsLens.*` commands. */
  readonly hasCommands: boolean;
  readonly hasSnippets?: boolean;
  /** The diagnostics that the editor shows above a hover. */
  readonly diagnostics?: readonly Diagnostic[];
  /** The source text of the condition that selects the document, if production does not serve it. */
  readonly nonProductionCondition?: string;
  /** Maps a served line to its source file and line. Set only for templates and generators. */
  readonly mapLine?: LineMapper;
}
