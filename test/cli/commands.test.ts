import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { createTempDirectory, runCli } from "../support/cli.ts";
import { CLI } from "../support/server.ts";

const FILE = "User-agent: *\nDisallow: /a/\n\nUser-agent: Googlebot\nDisallow: /b/\n";
const cwd = createTempDirectory({
  "robots.txt": FILE,
  "new.txt": FILE.replace("/b/", "/c/"),
  "huge.txt": "#".repeat(11 * 1024 * 1024),
  "empty/a": "",
});
const runJson = async (args: string[], input?: string) =>
  JSON.parse((await runCli([...args, "--format", "json"], { cwd, input })).stdout);

describe("test", () => {
  it("gives verdicts with lines that count from 0", async () => {
    assert.deepEqual(
      await runJson(["test", "robots.txt", "https://example.com/b/1", "/a/", "--agent", "Googlebot-Image"]),
      [
        { agent: "Googlebot-Image", url: "https://example.com/b/1", allowed: false, line: 4 },
        { agent: "Googlebot-Image", url: "/a/", allowed: true, line: null },
      ],
    );
  });

  it("takes the agent literally under a named reading", async () => {
    assert.equal(
      (await runJson(["test", "robots.txt", "/a/", "--agent", "Googlebot-Image", "--reading", "google"]))[0].line,
      1,
    );
  });

  it("finds the crawler in a pasted header", async () => {
    const header = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)";
    assert.equal((await runJson(["test", "robots.txt", "/b/", "--agent", header]))[0].line, 4);
  });

  it("reads a list as Windows saves it", async () => {
    const verdicts = await runJson(["test", "robots.txt", "--agent", "x"], "\ufeff/a/ \r\n\r\n /b/\r\n");
    assert.deepEqual(
      verdicts.map(({ url, allowed }) => [url, allowed]),
      [
        ["/a/", false],
        ["/b/", true],
      ],
    );
  });

  it("exits 1 where a URL is blocked", async () => {
    const { stdout, code } = await runCli(["test", "robots.txt", "/a/", "--agent", "x"], { cwd });
    assert.deepEqual([stdout, code], ["blocked  /a/  line 2: Disallow: /a/\n", 1]);
  });

  it("exits silently when standard output is closed", async () => {
    const child = spawn(process.execPath, [CLI, "test", "robots.txt", "--agent", "x"], { cwd });
    child.stdout.destroy();
    child.stdin.end("/b/\n".repeat(50_000));
    assert.equal(await text(child.stderr), "");
  });
});

describe("diff", () => {
  it("compares what two templates with the same text render", async () => {
    const createSite = (name: string, path: string) => ({
      [`${name}/Gemfile`]: 'gem "jekyll"\n',
      [`${name}/_config.yml`]: `hidden_path: ${path}\n`,
      [`${name}/robots.txt`]: "---\n---\nUser-agent: *\nDisallow: {{ site.hidden_path }}\n",
    });
    const cwd = createTempDirectory({
      ...createSite("a", "/drafts/"),
      ...createSite("b", "/"),
      ...createSite("c", "/"),
    });
    const getResult = async (oldSite: string, newSite: string) =>
      JSON.parse(
        (await runCli(["diff", "--format=json", `${oldSite}/robots.txt`, `${newSite}/robots.txt`], { cwd })).stdout,
      ).result;
    assert.deepEqual([await getResult("a", "b"), await getResult("b", "c")], ["different", "same"]);
  });
  it("gives an example of each change", async () => {
    const { result, changes } = await runJson(["diff", "robots.txt", "new.txt"]);
    const googlebotChanges = changes.filter(({ agent }) => agent === "Googlebot");
    assert.equal(result, "different");
    assert.deepEqual(googlebotChanges.map(({ url, before, after }) => [url, before, after]).sort(), [
      ["/b/", false, true],
      ["/c/", true, false],
    ]);
  });

  it("exits 0 where only the text differs", async () => {
    assert.equal((await runCli(["diff", "robots.txt", "-"], { cwd, input: FILE.toLowerCase() })).code, 0);
  });
});

describe("format", () => {
  it("lists with --check, and otherwise rewrites", async () => {
    const cwd = createTempDirectory({ "robots.txt": "user-agent:*\r\ndisallow:   /a/  " });
    assert.equal((await runCli(["format", "--check"], { cwd })).code, 1);
    assert.equal((await runCli(["format"], { cwd })).code, 0);
    assert.equal(readFileSync(join(cwd, "robots.txt"), "utf8"), "User-agent: *\r\nDisallow: /a/\r\n");
    assert.equal((await runCli(["format", "--check"], { cwd })).code, 0);
  });
});

describe("explain", () => {
  it("prints a check's page", async () =>
    assert.match((await runCli(["explain", "merged-groups"])).stdout, /^# merged-groups\n.*Crawl-delay/s));
});

describe("a URL in place of a file", () => {
  let status = 200;
  let url: string;
  const server = createServer((_, response) => response.writeHead(status).end(FILE));
  before(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/robots.txt`;
  });
  after(() => server.close());

  for (const [responseStatus, allowed, result] of [
    [200, [false, true], "same"],
    [404, [true, true], "different"],
    [503, [false, false], "undetermined"],
  ] as const) {
    it(`is read as crawlers read a ${responseStatus}`, async () => {
      status = responseStatus;
      assert.deepEqual(
        (await runJson(["test", url, "/a/", "/x", "--agent", "bingbot"])).map((verdict) => verdict.allowed),
        allowed,
      );
      assert.equal((await runJson(["diff", url, "robots.txt"])).result, result);
      assert.equal(
        (await runJson(["check", url]))[0].diagnostics.some(({ code }) => code === "fetch-status"),
        responseStatus !== 200,
      );
    });
  }
});

describe("invalid invocations", () => {
  for (const [args, message] of [
    [["check", "missing.txt"], /Cannot read missing\.txt: no such file/],
    [["check", "empty"], /Found no robots\.txt.* in .*empty\./],
    [["check", "huge.txt"], /limit of 10 MB/],
    [["check", "--fixx"], /unknown option '--fixx'/],
    [["chek"], /unknown command/],
    [["test", "robots.txt", "--agent", "x"], /no URL/],
    [["test", "robots.txt", "/a", "--agent", " "], /name/],
    [["test", "robots.txt", "example", "--agent", "x"], /"example" is neither/],
    [["test", "robots.txt", "/a", "--agent", "x", "--reading", "bing"], /google, rfc9309, 1994/],
    [["diff", "robots.txt", "empty"], /Cannot read empty/],
    [["explain", "merged-group"], /Did you mean merged-groups/],
  ] as const) {
    it(`${args.join(" ")} gives one line and exit code 2`, async () => {
      const { stdout, stderr, code } = await runCli([...args], { cwd });
      assert.match(stderr, message);
      assert.deepEqual([stdout, stderr.split("\n").length, code], ["", 2, 2]);
    });
  }
});
