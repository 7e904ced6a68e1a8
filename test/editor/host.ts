/** Set by scripts/test-editor.ts when it bundles the suite. */
declare const SUITE_OPTIONS: { isWeb: boolean; grep: string };

/** Whether the suite and the extension run in a web worker, where there is no Node. */
export const IS_WEB = SUITE_OPTIONS.isWeb;
export const GREP = SUITE_OPTIONS.grep;
