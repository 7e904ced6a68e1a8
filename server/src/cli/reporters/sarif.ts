import type { Diagnostic } from "vscode-languageserver-types";
import manifest from "../../../../package.json" with { type: "json" };
import { listChecks, renderCheckMarkdown } from "../../service/check-catalog.ts";
import { splitLines } from "../../util/line-references.ts";
import { truncateText } from "../../util/text-format.ts";
import { isHttpAddress } from "../input.ts";
import { type FileResult, selectBySeverity, toRepositoryPath } from "./result.ts";

/** A fingerprint lets a service track a result when its line moves. Equal lines are numbered in order. */
function toSarifResults({ file, diagnostics, source }: FileResult): object[] {
  const lines = splitLines(source);
  // A static import would load the module at the start of every command.
  const { createHash } = process.getBuiltinModule("node:crypto");
  const countsByHash = new Map<string, number>();
  return diagnostics.map((diagnostic) => {
    const identity = `${diagnostic.code}\n${lines[diagnostic.range.start.line]?.trim()}`;
    const hash = createHash("sha256").update(identity).digest("hex").slice(0, 16);
    countsByHash.set(hash, (countsByHash.get(hash) ?? 0) + 1);
    const partialFingerprints = { primaryLocationLineHash: `${hash}:${countsByHash.get(hash)}` };
    return { ...toSarifResult(file, diagnostic), partialFingerprints };
  });
}

function toSarifResult(file: string, diagnostic: Diagnostic): object {
  const { start, end } = diagnostic.range;
  const uri = isHttpAddress(file)
    ? new URL(file).href
    : toRepositoryPath(file).split("/").map(encodeURIComponent).join("/");
  const region = {
    startLine: start.line + 1,
    startColumn: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
  return {
    ruleId: diagnostic.code,
    level: selectBySeverity(diagnostic, ["error", "warning", "note", "note"]),
    // In a SARIF message, brackets denote links and braces denote placeholders.
    message: { text: (diagnostic.message as string).replace(/[[\]\\]/g, "\\$&").replace(/[{}]/g, "$&$&") },
    locations: [{ physicalLocation: { artifactLocation: { uri }, region } }],
  };
}

/** GitHub's limit. */
const MAX_DESCRIPTION_LENGTH = 1024;

/** SARIF 2.1.0, for code scanning services. */
export function formatSarifReport(results: readonly FileResult[]): string[] {
  const rules = listChecks().map((check) => ({
    id: check.code,
    shortDescription: { text: check.what },
    fullDescription: { text: truncateText(`${check.what} ${check.why}`, MAX_DESCRIPTION_LENGTH) },
    help: { text: check.why, markdown: renderCheckMarkdown(check.code) },
  }));
  const run = {
    tool: { driver: { name: "robots-lens", version: manifest.version, rules } },
    columnKind: "utf16CodeUnits",
    results: results.flatMap(toSarifResults),
  };
  const log = { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
  return [JSON.stringify(log, undefined, 2)];
}
