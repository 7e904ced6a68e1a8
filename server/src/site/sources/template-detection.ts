import { getFileName, isTemplateDirectory } from "../../data/file-names.ts";
import { type Document, isTemplateLine } from "../../robots/syntax/document.ts";
import { findRulePath, type Line } from "../../robots/syntax/line.ts";
import { hasTemplateSyntax, TEMPLATE_OPENER } from "../../robots/syntax/template.ts";

/** A statement, as opposed to a placeholder that leaked into a URL and from there into a rule. */
const CONTROL_TAG = /\{%|<[%?]|\{\{[-~\s]*(?:[#/^]|(?:if|else|end|range|with)\b)/;
/** As in `robots.txt.njk` and `robots.template.txt`. */
const TEMPLATE_NAME =
  /\.(?:njk|liquid|erb|ejs|h?eex|hbs|handlebars|mustache|j2|jinja2?|twig|tera|tpl|tmpl|gotmpl|template|qute|php)(?:\.txt)?$/i;

/** Whether `line` is evidence that something renders its file. `${NAME}` counts only if `isProjectFile` is set. */
function isTemplateEvidence(line: Line, isProjectFile: boolean): boolean {
  if (!line.isTemplate) return false;
  if (CONTROL_TAG.test(line.text) || (isProjectFile && /\$\{\w/.test(line.content.text))) return true;
  if (/^[/*]/.test(findRulePath(line)?.text ?? "")) return false;
  // Outside a field's value, a tag counts only if it starts the line.
  return (line.field ?? line.googleField)
    ? hasTemplateSyntax(line.content.text)
    : line.text.trimStart().search(TEMPLATE_OPENER) === 0;
}

/** Lists the lines that make a file named `robots.txt` a template where no framework decides it. */
export const findTemplateEvidence = ({ lines }: Document): Line[] =>
  lines.filter((line) => isTemplateEvidence(line, true));

/** Whether something renders the file at `path`, judging by its path and its lines. */
export function isLikelyRendered(path: string, document: Document): boolean {
  if (TEMPLATE_NAME.test(path) || isTemplateDirectory(path.slice(0, path.lastIndexOf("/")))) return true;
  // A file with another name, or with none, may be the download of a live file.
  const isProjectFile = /robots/i.test(getFileName(path));
  return document.findLines(isTemplateLine).some((line) => isTemplateEvidence(document.getLine(line), isProjectFile));
}
