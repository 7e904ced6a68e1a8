import { jekyll } from "../../frameworks/jekyll/index.ts";
import { findRobotsFile } from "../../site/layout.ts";
import { findTemplateEvidence } from "../../site/sources/template-detection.ts";
import { quoteText } from "../../util/text-format.ts";
import type { FileCheck } from "../check.ts";

/** Template tags. A deployment script may substitute a variable such as `${HOST}`, but does not evaluate these. */
const TEMPLATE_TAG = /\{\{|\{%|<%|<\?|\{!!/;

export const unrenderedTemplate: FileCheck = {
  code: "unrendered-template",
  severity: "warning",
  doc: {
    what: "Finds template code in a robots.txt that the framework copies as it is. A variable such as `$HOST`, which a deployment may fill in, is information.",
    why: "Crawlers get the tags themselves. They obey the rules of every branch, and find no sitemap at an address with a tag in it.",
    files: { "_config.yml": "url: https://example.com\nplugins: [jekyll-sitemap]" },
    badPath: "robots.txt",
    bad: "User-agent: *\nDisallow:\n\nSitemap: {{ site.url }}/sitemap.xml",
    good: "---\n---\nUser-agent: *\nDisallow:\n\nSitemap: {{ site.url }}/sitemap.xml",
  },
  *checkFile({ document, site, location }) {
    const file = findRobotsFile(site, location);
    if (!site?.framework || !file || file.isTemplate || file.generator || file.remedy) return;
    const lines = findTemplateEvidence(document);
    const taggedLine = lines.find(({ content }) => TEMPLATE_TAG.test(content.text));
    const codeLine = taggedLine ?? lines[0];
    if (!codeLine?.content.text) return;
    const line = document.lines.indexOf(codeLine);
    const isJekyll = site.framework === jekyll;
    const remedy = isJekyll
      ? 'Start the file with two lines of "---", so that Jekyll renders it.'
      : "Write the values out, or have the framework generate the file.";
    yield {
      line,
      // A finding on a template line is dropped unless it lists that line.
      suppressedLines: [line],
      severity: taggedLine ? undefined : "information",
      message: `${site.framework.name} copies this file as it is, so crawlers get ${quoteText(codeLine.content.text)} with nothing filled in. ${remedy}`,
    };
  },
};
