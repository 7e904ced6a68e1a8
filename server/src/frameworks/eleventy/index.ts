import { getFileName } from "../../data/file-names.ts";
import type { Framework, Layout, Routes } from "../framework.ts";
import type { Project } from "../project.ts";
import { forEachTimeSliced, splitFilePath } from "../toolkit/project-paths.ts";
import { RouteList } from "../toolkit/route-list.ts";
import { ELEVENTY_CONFIG_NAME, listEleventyInputFiles, readEleventyConfig } from "./config.ts";
import { createCopyPathMapper, listCopyCandidates } from "./copies.ts";
import { findEleventyRobots } from "./robots-files.ts";
import { readEleventyTemplateContext } from "./template-context.ts";
import { addEleventyTemplateRoutes, SCRIPT_TEMPLATE, TEMPLATE_FILE } from "./templates.ts";

export const eleventy: Framework = {
  name: "Eleventy",
  configStems: ["eleventy.config", ".eleventy"],
  isUsedBy: (project) =>
    project.hasEntry(ELEVENTY_CONFIG_NAME) ||
    (project.dependsOn("@11ty/eleventy") && project.hasEntry(/^(?:_includes|_data|src|index\.\w+)$/)),
  readLayout: readEleventyLayout,
  readRoutes: readEleventyRoutes,
  readTemplateContext: readEleventyTemplateContext,
};

async function readEleventyLayout(project: Project): Promise<Layout> {
  const config = await readEleventyConfig(project);
  const { input, output, copies, basePath, problems } = config;
  const copyMappers = await Promise.all(copies.map((copy) => createCopyPathMapper(copy, input)));
  const isCopied = (path: string): boolean => copyMappers.some((mapCopyPath) => mapCopyPath(path) === "robots.txt");
  const roots = copies.map(({ from }) => from).filter((from) => from !== input && isCopied(`${from}/robots.txt`));
  // If the passthrough copies are not fully known, fall back to the conventional locations.
  const areCopiesKnown = copies.length > 0 && !config.hasUnknownBehavior && !config.formats.includes("txt");
  const served = roots.length > 0 || areCopiesKnown || output === "public" ? roots : ["public"];
  return {
    served,
    outputs: [output],
    robots: await findEleventyRobots(project, config, isCopied, areCopiesKnown),
    basePath,
    problems,
  };
}

async function readEleventyRoutes(project: Project): Promise<Routes> {
  const config = await readEleventyConfig(project);
  const { input, formats } = config;
  const list = new RouteList(project, config);
  const paths = await project.memoize(listEleventyInputFiles);
  const formatPaths = paths.filter((path) =>
    formats.some((format) => path.endsWith(`.${format}`) || (format === "11ty.js" && SCRIPT_TEMPLATE.test(path))),
  );

  if (config.hasUnknownBehavior || config.setsPermalinks) list.markIncomplete();

  await addEleventyTemplateRoutes(list, config, formatPaths, paths);
  const compiledExtensions = config.getCallArguments("addExtension").flatMap(({ texts }) => texts);
  for (const path of formatPaths) {
    // A file whose format has no template engine is copied.
    if (
      TEMPLATE_FILE.test(path) ||
      SCRIPT_TEMPLATE.test(path) ||
      compiledExtensions.includes(splitFilePath(path).extension.slice(1))
    )
      continue;
    list.addCopiedFile(path, project.resolveUri(`${input}/${path}`));
  }
  for (const copy of config.copies) {
    const mapCopyPath = await createCopyPathMapper(copy, input);
    await forEachTimeSliced(
      project,
      copy.from.startsWith("node_modules/") ? [] : await listCopyCandidates(project, copy),
      (path) => {
        const target = mapCopyPath(path);
        if (target && !getFileName(path).startsWith(".") && !path.startsWith(`${config.output}/`))
          list.addCopiedFile(target, project.resolveUri(path));
      },
    );
  }
  for (const path of config.endpoints)
    list.addEndpoint(path, project.resolveUri(project.findEntryName(ELEVENTY_CONFIG_NAME) ?? ""));
  return list.toRoutes();
}
