import type { PreconditionCheck } from "../check.ts";

export const utf16Encoding: PreconditionCheck = {
  code: "utf16-encoding",
  severity: "error",
  doc: {
    what: "Finds a file that is saved as UTF-16, or is not text at all.",
    why: "Crawlers read UTF-8, so they find no rule in it. Windows PowerShell's `>` writes UTF-16.",
    bad: "# Saved as UTF-16\nUser-agent: *\nDisallow: /admin/",
    good: "# Saved as UTF-8\nUser-agent: *\nDisallow: /admin/",
    isIllustrative: true,
  },
  checkPrecondition: (_, { saved }) =>
    saved?.isUtf16
      ? {
          message:
            "This file is saved as UTF-16 or is not text, so crawlers find no rule in it and fetch everything. Save it as UTF-8.",
        }
      : undefined,
};
