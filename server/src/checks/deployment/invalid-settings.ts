import type { CheckInfo } from "../check.ts";

/** Metadata only: `parseSettings` creates this check's findings, which are reported in `robots-lens.json`. */
export const invalidSettings: CheckInfo = {
  code: "invalid-settings",
  severity: "error",
  doc: {
    what: "Finds errors in `robots-lens.json`: broken JSON, unknown names and codes, and values of the wrong kind.",
    why: "The invalid part is ignored, so a check stays on or an expectation guards nothing. The rest of the file still applies.",
    badPath: "robots-lens.json",
    bad: '{ "checks": { "wrong-cse": "off" } }',
    good: '{ "checks": { "wrong-case": "off" } }',
  },
};
