import type { StaticModule } from "../../evaluator/evaluate-file.ts";
import type { Framework, Routes } from "../framework.ts";
import type { Project } from "../project.ts";
import type { ConventionalGenerator } from "../toolkit/generators/generator.ts";
import { createResponseRenderer } from "../toolkit/generators/response.ts";
import { findGeneratorFiles } from "../toolkit/generators/route-files.ts";
import { mayHostAddUrls } from "../toolkit/hosts.ts";
import { forEachTimeSliced, iterateTimeSliced, listEntryNames, listMatchingFiles } from "../toolkit/project-paths.ts";
import { RouteList } from "../toolkit/route-list.ts";
import type { RoutePath } from "../toolkit/route-path.ts";
import { fillRouteParams, getFileRoutePath } from "../toolkit/route-path.ts";
import {
  evaluateStaticPaths,
  expandRoutePath,
  parseStaticParams,
  type StaticParams,
} from "../toolkit/static-params.ts";
import {
  type CollectionRoute,
  findCollectionFiles,
  findCollectionRoute,
  readCollectionDocuments,
} from "./collections.ts";
import { readAstroConfig } from "./config.ts";
import { renderAstroRobotsTxt } from "./robots-plugins.ts";
import { selectAstroSitemapPages } from "./sitemap.ts";
import { addStarlightRoutes } from "./starlight.ts";

const endpointGenerator: ConventionalGenerator = {
  paths: ["src/pages/robots.txt"],
  unlistedRemedy:
    'Astro routes only the .js and .ts files in the "pages" directory of its "srcDir". Move the file there.',
  render: createResponseRenderer("GET", "get", "ALL"),
};

export const astro: Framework = {
  name: "Astro",
  configStems: ["astro.config"],
  isUsedBy: (project) => project.dependsOn("astro") || project.hasEntry(/^astro\.config\./),
  async readLayout(project) {
    const { publicDir, outDir, srcDir, origin, basePath, locales, problems } = await readAstroConfig(project);
    // An adapter moves the static files.
    const outputs = [`${outDir}/client`, outDir, ".vercel/output/static"];
    const stems = [`${srcDir}/pages/robots.txt`, `${srcDir}/pages/robots.txt/index`];
    const robots = await findGeneratorFiles(project, stems, endpointGenerator, /\.[jt]s$/);
    return { served: [publicDir], robots, outputs, sources: [srcDir], origin, basePath, locales, problems };
  },
  selectSitemapPages: selectAstroSitemapPages,
  readRoutes: readAstroRoutes,
  generators: [
    endpointGenerator,
    {
      paths: ["astro.config"],
      contentPattern: /astro-robots(?:-txt)?["']/,
      overridesStaticFile: true,
      render: renderAstroRobotsTxt,
    },
  ],
};

const ROUTE_FILE = /\.(?:astro|mdx?|markdown|html|[jt]s)$/;
const NON_ROUTE_FILE = /(?:^|\/)_|^(?:404|500)\.|\.d\.ts$/;

/** https://docs.astro.build/en/guides/routing/ */
async function readAstroRoutes(project: Project): Promise<Routes> {
  const config = await readAstroConfig(project);
  const routeList = new RouteList(project, config);
  const root = `${config.srcDir}/pages`;
  const files = await listMatchingFiles(project, root, ROUTE_FILE, NON_ROUTE_FILE);
  const staticPathsByFile = await evaluateStaticPaths(project, root, files, extractStaticPaths);
  for await (const file of iterateTimeSliced(project, files)) {
    const source = `${root}/${file}`;
    const ending = config.keepsIndexFiles && /\/index\.\w+$/.test(file) ? "/" : undefined;
    const { params, collection } = staticPathsByFile.get(source) ?? {};
    const kind = /\.[jt]s$/.test(file) ? "endpoint" : "page";
    for (const path of expandRoutePath(getFileRoutePath(file), params, true))
      routeList.addRoute(path, kind, source, { ending });
    if (collection && kind === "page")
      await addCollectionRoutes(routeList, config.srcDir, getFileRoutePath(file), collection, source);
  }
  if (config.starlight) await addStarlightRoutes(routeList, `${config.srcDir}/content/docs`, config.starlight);
  if (config.sitemap && config.file) {
    for (const part of ["index", "0"]) routeList.addRoute(`/${config.sitemap}-${part}.xml`, "endpoint", config.file);
  }
  const hasMiddleware = (await listEntryNames(project, config.srcDir)).some((name) => name.startsWith("middleware"));
  if (!config.isFullyResolved || hasMiddleware || (await mayHostAddUrls(project, config.publicDir)))
    routeList.markIncomplete();
  return routeList.toRoutes();
}

function extractStaticPaths(module: StaticModule): { params: StaticParams; collection?: CollectionRoute } {
  const params = parseStaticParams(module.getExport("getStaticPaths").call(module.createUnknown("options")), "params");
  return { params, collection: findCollectionRoute(module) };
}

async function addCollectionRoutes(
  routeList: RouteList,
  srcDir: string,
  path: RoutePath,
  route: CollectionRoute,
  view: string,
): Promise<void> {
  const files = await findCollectionFiles(routeList, srcDir, route.name);
  const documents = files ? await readCollectionDocuments(routeList, files) : [];
  await forEachTimeSliced(routeList.project, documents, ({ slug, source, isDraft }) => {
    const params = { [route.parameter]: slug.slice(1) || "index" };
    if (route.hasDrafts || !isDraft) routeList.addRoute(fillRouteParams(path, params), "page", source, { view });
  });
}
