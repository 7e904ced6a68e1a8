import assert from "node:assert/strict";
import { BatchService } from "../../../server/src/service/batch.ts";
import { getProjectUri, MemoryWorkspace } from "../../support/memory-workspace.ts";

describe("the assumption that a base path is unset", () => {
  const cases: [dependency: string, path: string, config: string, expectedCount: number][] = [
    ["next", "next.config.js", "{ basePath: process.env.BASE }", 1],
    ["next", "next.config.js", '{ basePath: process.env.BASE ?? "" }', 1],
    ["next", "next.config.js", '{ basePath: process.env.NODE_ENV === "production" ? undefined : "/a" }', 0],
    ["next", "next.config.js", "{ ...unknownOptions }", 0],
    ["astro", "astro.config.js", "{ base: process.env.BASE }", 1],
    ["nuxt", "nuxt.config.js", "{ app: { baseURL: process.env.BASE } }", 1],
    ["vite", "vite.config.js", "{ base: process.env.BASE }", 1],
    ["@sveltejs/kit", "vite.config.js", "{ plugins: [sveltekit({ paths: { base: process.env.BASE } })] }", 1],
    ["vitepress", ".vitepress/config.ts", "{ base: process.env.BASE }", 1],
    ["vitepress", ".vitepress/config/index.ts", "{ base: process.env.BASE }", 1],
    ["vitepress", ".vitepress/config.ts", "{ title: process.env.TITLE }", 0],
    [
      "@tanstack/react-start",
      "rsbuild.config.ts",
      "{ plugins: [tanstackStart({ router: { basepath: process.env.BASE } })] }",
      1,
    ],
    ["@tanstack/start", "app.config.ts", "{ server: { baseURL: process.env.BASE } }", 1],
    ["@11ty/eleventy", "eleventy.config.js", "() => {};\nexport const config = { pathPrefix: process.env.BASE };", 1],
  ];
  for (const [dependency, path, config, expectedCount] of cases)
    it(`has the count ${expectedCount} for ${dependency} with ${config}`, async () => {
      const [name, text] = [`${dependency === "@sveltejs/kit" ? "static" : "public"}/robots.txt`, "User-agent: *\n"];
      const workspace = new MemoryWorkspace({
        "package.json": JSON.stringify({ dependencies: { [dependency]: "*" } }),
        "index.html": "",
        [path]: `export default ${config}`,
        [name]: text,
      });
      const service = new BatchService(workspace, getProjectUri());
      const { notes } = await service.checkInput({ name, text, bytes: Buffer.from(text), file: getProjectUri(name) });
      const [{ robots }] = await service.loadSnapshots([getProjectUri()]);
      const countAssumptions = (output = ""): number => output.split("no base path").length - 1;
      assert.deepEqual([notes.join(), robots.assumption].map(countAssumptions), [expectedCount, expectedCount]);
    });
});
