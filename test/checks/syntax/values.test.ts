import assert from "node:assert/strict";
import { checkRobotsText, describeLines, expectFindings } from "../../support/fixture.ts";

describeLines("invalid-crawl-delay", {
  fixes: {
    "Crawl-delay: 10s": "Crawl-delay: 10",
    "Crawl-delay: 10 be gentle": "Crawl-delay: 10 # be gentle",
    "Crawl-delay: 0,5": "Crawl-delay: 0.5",
    "Crawl-delay: 500 ms": "Crawl-delay: 0.5",
    "Crawl-delay: 500 msec": "Crawl-delay: 0.5",
    "Crawl-delay: 10 Sekunden": "Crawl-delay: 10",
    "Crawl-delay: 1 minute": "Crawl-delay: 60",
    "Crawl-delay: 0.01 hrs": "Crawl-delay: 36",
    "Crawl-delay: 0.001 days": "Crawl-delay: 86.4",
  },
  flags: ["Crawl-delay:", "Crawl-delay: -1", "Crawl-delay: ten"],
  valid: ["Crawl-delay: 0.5", "Crawl-delay: 30"],
});

describe("a Crawl-delay with an unknown unit or an ambiguous comma", () => {
  for (const value of ["1 week", "2 months", "10k", "1,000"])
    it(`has no fix for ${value}`, () => {
      const [diagnostic] = checkRobotsText(`User-agent: *\nDisallow:\nCrawl-delay: ${value}\n`);
      assert.deepEqual([diagnostic.code, diagnostic.fixes()], ["invalid-crawl-delay", []]);
    });
});

describeLines("invalid-value", {
  fixes: { "Clean-param: ref, sid /a/": "Clean-param: ref&sid /a/" },
  flags: ["Request-rate: 10", "Visit-time: 9am-5pm", "Host: https://example.com/shop", "Clean-param: /a/"],
  valid: [
    "Request-rate: 1/10s 1800-1900",
    "Visit-time: 0400 - 0845",
    "Host: https://example.com/",
    "Clean-param: a&b /c/*.php",
  ],
});

describeLines("invalid-preference", {
  fixes: {
    "Content-Signal: search=yes, train-ai=n": "Content-Signal: search=yes, ai-train=no",
    "Content-Signal: ai-train=false": "Content-Signal: ai-train=no",
    "Content-Usage: /a/ ai-train=no": "Content-Usage: /a/ train-ai=n",
    "Content-Usage: Search=y": "Content-Usage: search=y",
  },
  flags: ["Content-Signal: search=yes ai-train=no", "Content-Signal:", "Content-Signal: constructor=yes"],
  valid: ["Content-Signal: search=yes,ai-train=no, use=reference", "Content-Usage: /a/ train-ai=n;x=1, search=y"],
});

describe("invalid-preference", () => {
  it("reports only information for a key that may be new", () =>
    assert.equal(
      checkRobotsText("User-agent: *\nDisallow:\nContent-Signal: search=yes,ai-agents=no")[0].level,
      "information",
    ));
});

describe("long-crawl-delay", () => {
  it("takes into account which crawlers the delay applies to", () => {
    expectFindings(
      "long-crawl-delay",
      `
      User-agent: *
      Disallow:
      Crawl-delay: 3600
      #            ^^^^ warning
      User-agent: AhrefsBot
      Disallow:
      Crawl-delay: 600
    `,
    );
  });
});
