import type { CheckInfo } from "./check.ts";

function renderExample(path: string, text: string): string {
  const language = /\.(html|json|xml)$/.exec(path)?.[1] ?? "robots-txt";
  return `\`\`\`${language}\n${text.trimEnd()}\n\`\`\``;
}

/** A check's documentation as Markdown, under a heading of the given depth. */
export function renderCheckDoc({ code, severity, isOffByDefault, doc }: CheckInfo, depth = 1): string {
  const formatLabel = (label: string, path: string | undefined): string =>
    path ? `${label}, in \`${path}\`:` : `${label}:`;
  return [
    `${"#".repeat(depth)} ${code}`,
    `Level: ${isOffByDefault ? "off" : severity}. ${doc.what}`,
    doc.why,
    ...Object.entries(doc.files ?? {}).flatMap(([path, text]) => [`Given \`${path}\`:`, renderExample(path, text)]),
    formatLabel("Bad", doc.badPath),
    renderExample(doc.badPath ?? "", doc.bad),
    formatLabel("Good", doc.goodPath),
    renderExample(doc.goodPath ?? doc.badPath ?? "", doc.good),
  ].join("\n\n");
}
