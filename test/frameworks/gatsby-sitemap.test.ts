import assert from "node:assert/strict";
import { loadTestSnapshot } from "../site/directive-support.ts";

describe("the sitemap URLs of gatsby-plugin-sitemap", () => {
  const urlsByRange = {
    "^3.3.0": ["/sitemap.xml"],
    "~5.1.0": ["/sitemap/sitemap-index.xml", "/sitemap/sitemap-0.xml"],
    latest: ["/sitemap-index.xml", "/sitemap-0.xml"],
  };
  for (const [range, expected] of Object.entries(urlsByRange))
    it(`follow the version ${range}`, async () => {
      const { site } = await loadTestSnapshot({
        "package.json": JSON.stringify({ dependencies: { "gatsby-plugin-sitemap": range } }),
        "gatsby-config.js": 'module.exports = { plugins: ["gatsby-plugin-sitemap"] };',
      });
      assert.deepEqual(
        site.routes.map(({ url }) => url),
        expected,
      );
    });
});
