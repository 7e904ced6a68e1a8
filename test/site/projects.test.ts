import assert from "node:assert/strict";
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { URI } from "vscode-uri";
import { createEditorWorkspace } from "../../server/src/lsp/editor-workspace.ts";
import { DirectoryWatcher } from "../../server/src/node/directory-watcher.ts";
import { diskWorkspace } from "../../server/src/node/disk.ts";
import { ProjectManager, type ProjectManagerOptions } from "../../server/src/service/projects.ts";
import { sleep } from "../../server/src/util/task.ts";
import { Cache } from "../../server/src/workspace/cache.ts";
import { readText } from "../../server/src/workspace/query-context.ts";
import { createTempDirectory } from "../support/cli.ts";
import { type FileContents, getProjectUri, MemoryWorkspace } from "../support/memory-workspace.ts";
import { createSitemapXml, PUBLIC_ROBOTS_PATH } from "./support.ts";

const robots = getProjectUri(PUBLIC_ROBOTS_PATH);

async function waitUntil(predicate: () => unknown) {
  for (let attemptCount = 0; !predicate(); attemptCount++) {
    assert.ok(attemptCount < 2000, `timed out waiting for ${predicate}`);
    await sleep(5);
  }
}

async function subscribeToProject(files: FileContents, options: Partial<ProjectManagerOptions> = {}, file = robots) {
  const workspace = new MemoryWorkspace({ [PUBLIC_ROBOTS_PATH]: "User-agent: *\r\n", ...files });
  const projects = new ProjectManager({ workspace, ...options });
  const subscription = projects.subscribe(file, "robots", () => {});
  const notifyChanged = (...uris: URI[]) => {
    projects.notifyFilesChanged(uris);
    return subscription.waitUntilSettled();
  };
  await subscription.waitUntilSettled();
  return { workspace, projects, followed: subscription, now: () => subscription.current, changed: notifyChanged };
}

describe("projects", () => {
  it("reads nothing again for a stylesheet beside a sitemap, and one file for an edited page", async () => {
    const files = {
      "public/sitemap.xml": createSitemapXml("/a"),
      "public/a.css": "",
      "public/a.html": "",
      "public/b.html": "",
    };
    const { workspace, now: getContext, changed: notifyChanged } = await subscribeToProject(files);
    const { site } = getContext();
    const getReadsAfterWrite = async (path: string) => {
      workspace.requests.length = 0;
      await notifyChanged(workspace.write(path, "new"));
      return workspace.requests.filter((request) => request.startsWith("read "));
    };
    assert.deepEqual(await getReadsAfterWrite("public/a.css"), []);
    assert.deepEqual(await getReadsAfterWrite("public/a.html"), ["read /project/public/a.html"]);
    assert.equal(getContext().site, site);
    assert.deepEqual(await getReadsAfterWrite("public/c.html"), ["read /project/public/c.html"]);
  });

  it("reloads nothing for a new file in the home directory, unless it is a host config", async () => {
    const workspace = new MemoryWorkspace({
      "/home/me/shop/package.json": '{ "dependencies": { "next": "*", "lib": "*" } }',
      "/home/me/shop/next.config.js": "import wrap from 'lib'; export default wrap({})",
      "/home/me/shop/app/page.tsx": "",
      "/home/me/shop/public/robots.txt": "",
    });
    const projects = new ProjectManager({ workspace });
    const subscription = projects.subscribe(getProjectUri("/home/me/shop/public/robots.txt"), "robots", () => {});
    await subscription.waitUntilSettled();
    const context = subscription.current;
    assert.deepEqual(context.site.pages.urls, ["/"]);
    projects.notifyFilesChanged([workspace.write("/home/me/.history", "")]);
    await subscription.waitUntilSettled();
    assert.ok(subscription.current === context);
    const headers = '[build]\nbase = "shop"\n[[headers]]\nfor = "/*"\nvalues = { X-Robots-Tag = "noindex" }';
    projects.notifyFilesChanged([workspace.write("/home/me/netlify.toml", headers)]);
    await subscription.waitUntilSettled();
    subscription.stop();
    assert.equal(subscription.current.snapshot.directives.uses.length, 1);
  });

  it("stops a load whose file has changed", async () => {
    const workspace = new MemoryWorkspace({ "a.txt": "old" });
    const cache = new Cache(workspace);
    const [steps, values] = [[], []];
    const subscription = cache.subscribe(
      async (files) => {
        const text = await readText(files, getProjectUri("a.txt"), 99);
        if (text === "old") await cache.invalidatePaths([workspace.write("a.txt", "new")]);
        await files.yieldIfNeeded();
        steps.push(text);
        return text;
      },
      (value) => values.push(value),
    );
    await subscription.waitUntilSettled();
    assert.deepEqual([steps, values], [["new"], ["new"]]);
  });

  it("keeps the same context object across irrelevant changes", async () => {
    const {
      workspace,
      now: getContext,
      changed: notifyChanged,
    } = await subscribeToProject({
      "public/a.html": "",
      "src/a.js": "",
      "robots-lens.json": "{}",
    });
    const before = getContext();
    await notifyChanged(workspace.write("src/a.js", "export {};"));
    assert.equal(getContext(), before);
    await notifyChanged(workspace.write(PUBLIC_ROBOTS_PATH, "User-agent: a\r\n"));
    assert.equal(getContext().site, before.site);
    assert.equal(getContext().snapshot.directives, before.snapshot.directives);
  });

  it("tracks changes to pages, directories, sitemaps, Sitemap lines and the build's output", async () => {
    const {
      workspace,
      now: getContext,
      changed: notifyChanged,
    } = await subscribeToProject({ "public/a/b.html": "", "public/m/x.xml": createSitemapXml("/x") });
    await notifyChanged(workspace.write("public/sitemap.xml", createSitemapXml("/s")));
    assert.deepEqual(getContext().site.urls, ["/a/b.html", "/m/x.xml", "/s"]);
    await notifyChanged(workspace.write(PUBLIC_ROBOTS_PATH, "Sitemap: https://example.com/m/x.xml"));
    workspace.delete("public/a/b.html");
    await notifyChanged(getProjectUri("public/a"));
    await notifyChanged(workspace.write("dist/index.html", ""));
    assert.deepEqual(getContext().site.urls, ["/", "/s", "/x"]);
  });

  it("takes the nearest settings over the editor's levels, and follows them", async () => {
    const {
      workspace,
      now: getContext,
      changed: notifyChanged,
    } = await subscribeToProject(
      { "robots-lens.json": '\ufeff{ "checks": { "wrong-case": "off" } }' },
      { getEditorLevels: async () => ({ "wrong-case": "error", "fetch-status": "hint" }) },
    );
    assert.deepEqual(getContext().settings.checks, { "wrong-case": "off", "fetch-status": "hint" });
    await notifyChanged(workspace.write("public/robots-lens.json", "{}"));
    assert.deepEqual(
      [getContext().settings.checks["wrong-case"], getContext().settingsFile.path],
      ["error", "/project/public/robots-lens.json"],
    );
    await notifyChanged(workspace.delete("public/robots-lens.json"), workspace.delete("robots-lens.json"));
    assert.equal(getContext().settingsFile, undefined);
  });

  it("withdraws a settings file's diagnostics once it is fixed, even with no robots.txt open", async () => {
    const counts = [];
    const onSettingsDiagnostics = (_, diagnostics) => counts.push(diagnostics.map(({ code }) => code));
    const {
      workspace,
      followed: subscription,
      changed: notifyChanged,
    } = await subscribeToProject({ "robots-lens.json": "{ 1" }, { onSettingsDiagnostics });
    subscription.stop();
    await notifyChanged(workspace.write("robots-lens.json", "{}"));
    await waitUntil(() => counts.length === 2);
    assert.deepEqual(counts, [["invalid-settings"], []]);
  });

  it("counts visits again when a log changes, and names a log that is missing", async () => {
    let callCount = 0;
    const files = { "robots-lens.json": '{ "site": { "logs": ["a.log", "b.log"] } }', "a.log": "" };
    const countVisits = async () => ({ logs: [], crawlers: [{ name: "a", requests: ++callCount, topBlocked: [] }] });
    const { workspace, now: getContext, changed: notifyChanged } = await subscribeToProject(files, { countVisits });
    await notifyChanged(workspace.write("a.log", "more"));
    await waitUntil(() => getContext().visits?.get("a") === 2);
    assert.equal(getContext().logProblem, "The log b.log is not used: there is no such file.");
  });

  it("gives a document that is not a file the editor's levels and nothing else", async () => {
    for (const text of [
      "untitled:Untitled-1",
      "git:/a/public/robots.txt?%7B%7D",
      "other://host/public/robots.txt",
      "x:",
    ]) {
      const { settings, site, saved } = (
        await subscribeToProject({}, { workspace: diskWorkspace }, URI.parse(text))
      ).now();
      assert.deepEqual([settings, site, saved], [{ checks: {} }, undefined, undefined]);
    }
  });

  it("reads a site through the editor", async () => {
    const files = new MemoryWorkspace({ [PUBLIC_ROBOTS_PATH]: "", "public/sitemap.xml": createSitemapXml("/é") });
    const handlers = {
      "robotsTxt/readFile": async (uri) =>
        (await files.read(uri)) && Buffer.from(await files.read(uri)).toString("base64"),
      "robotsTxt/fileSize": (uri) => files.getSize(uri),
      "robotsTxt/listFolder": (uri) => files.list(uri),
    };
    const sendRequest = async ({ method }, { uri }) => (await handlers[method](URI.parse(uri))) ?? null;
    const { site } = await new ProjectManager({ workspace: createEditorWorkspace({ sendRequest }) }).loadContext(
      robots.with({ scheme: "vfs" }),
    );
    assert.deepEqual(site.urls, ["/%C3%A9"]);
  });
});

describe("an untrusted workspace", () => {
  it("reads nothing outside it, whatever its settings name", async () => {
    const site = { root: "../other", urls: ["/etc/urls.txt", "../project-2/urls.txt"], logs: ["../a.log"] };
    const { workspace, now: getContext } = await subscribeToProject(
      { "robots-lens.json": JSON.stringify({ site }), "/other/a.html": "", "/etc/urls.txt": "/a", "/a.log": "" },
      { getAllowedRoots: () => [getProjectUri()], countVisits: async () => assert.fail("a log was read") },
    );
    await waitUntil(() => getContext().logProblem);
    assert.deepEqual(
      workspace.requests.filter((request) => !/ \/project(?:\/|$)/.test(request)),
      [],
    );
    const messages = [getContext().logProblem, ...getContext().site.problems.map(({ message }) => message)];
    assert.equal(
      messages.filter((message) => message.includes("outside the workspace, which is not trusted")).length,
      4,
    );
  });

  it("follows no link out of it, though a trusted one does", async () => {
    const directory = createTempDirectory({
      "in/public/robots.txt": "",
      "in/robots-lens.json": '{ "site": { "urls": ["public/linked/urls.txt"] } }',
      "out/urls.txt": "/listed",
    });
    symlinkSync(join(directory, "out"), join(directory, "in/public/linked"), "junction");
    symlinkSync(join(directory, "in/public"), join(directory, "in/public/loop"), "junction");
    const loadUrls = async (confinedTo?: URI[]) =>
      (
        await new ProjectManager({
          workspace: diskWorkspace,
          getAllowedRoots: confinedTo && (() => confinedTo),
        }).loadContext(URI.file(join(directory, "in/public/robots.txt")))
      ).site.urls;
    assert.deepEqual(await loadUrls([URI.file(join(directory, "in"))]), []);
    assert.deepEqual(await loadUrls(), ["/linked/urls.txt", "/listed"]);
  });
});

describe("the directory watcher", () => {
  it("follows new settings, and a build that replaces its output", async () => {
    const directory = createTempDirectory({ "public/robots.txt": "", "dist/index.html": "" });
    const file = URI.file(join(directory, "public/robots.txt"));
    const watcher = new DirectoryWatcher((target) => projects.notifyFilesChanged([target]));
    const projects = new ProjectManager({ workspace: diskWorkspace, watcher, isWatchMode: true });
    const subscription = projects.subscribe(file, "robots", () => {});
    const formatUrls = () => subscription.current.site?.urls.join();
    try {
      await waitUntil(() => formatUrls() === "/");
      rmSync(join(directory, "dist"), { recursive: true });
      mkdirSync(join(directory, "dist"));
      writeFileSync(join(directory, "dist/a.html"), "");
      await waitUntil(() => formatUrls() === "/a.html");
      writeFileSync(join(directory, "dist/b.html"), "");
      await waitUntil(() => formatUrls() === "/a.html,/b.html");
      writeFileSync(join(directory, "robots-lens.json"), '{ "site": { "root": "public" } }');
      await waitUntil(() => formatUrls() === "");
    } finally {
      subscription.stop();
    }
  });
});
