import assert from "node:assert/strict";
import { siteSourceProblem } from "../../../server/src/checks/deployment/site-source-problem.ts";
import type { DocumentContext } from "../../../server/src/site/document-context.ts";
import { getProjectUri } from "../../support/memory-workspace.ts";

describe("site-source-problem", () => {
  it("keeps a warning that follows more information than its limit", () => {
    const problems = Array.from({ length: 31 }, (_, index) => ({
      message: "It cannot be read.",
      uri: getProjectUri(`file-${index}`),
      isHarmless: index < 30,
    }));
    const context = { snapshot: { robots: { kind: "none" }, directives: { problems } } } as unknown as DocumentContext;
    const warnings = [...siteSourceProblem.checkSite(context)].filter(({ severity }) => severity === undefined);
    assert.deepEqual(
      warnings.map(({ uri }) => uri),
      [problems[30].uri.toString()],
    );
  });
});
