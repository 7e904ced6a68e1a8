import type { CheckInfo } from "../check.ts";

/** Creates the `bad` and `good` example pages of a check's `doc` from the contents of their `<head>`. */
export const createPageExamples = (bad: string, good: string): Omit<CheckInfo["doc"], "what" | "why"> => ({
  bad: `<head>\n  ${bad}\n</head>`,
  good: `<head>\n  ${good}\n</head>`,
  badPath: "page.html",
});

export const formatRobotsTag = (content: string): string => `<meta name="robots" content="${content}">`;
