import { readTextOrEmpty } from "../../workspace/query-context.ts";
import type { Project } from "../project.ts";
import { joinPaths, listEntryNames } from "../toolkit/project-paths.ts";

/** Directories that projects commonly add to Python's import path. */
const CONVENTIONAL_ROOTS = [".", "src", "apps"];
const SETTINGS_MODULE = /^[^#\n]*(?:DJANGO_SETTINGS_MODULE|^\s*(?=["']))\W+?["']([\w.]*(?:settings|conf)[\w.]*)["']/m;

interface SettingsModules {
  /** The project directories that absolute imports start from. */
  readonly roots: readonly string[];
  /** The dotted names of the modules that may define the production settings, the most likely first. */
  readonly names: readonly string[];
}

/**
 * `manage.py` usually names the development settings, which may be untracked, or else names none. So the modules
 * beside them are candidates too, as is each `settings` module one level down.
 */
export async function findSettingsModules(project: Project): Promise<SettingsModules> {
  const script = await readTextOrEmpty(project.files, project.resolveUri("manage.py"));
  const declaredName = SETTINGS_MODULE.exec(script)?.[1];
  const topPackage = declaredName?.split(".")[0];
  // `manage.py` may be inside the top package.
  const roots = [...CONVENTIONAL_ROOTS, ...(topPackage === project.name ? [".."] : [])];
  const directories = [...(await listPackageNames(project, ".")), ...(await listPackageNames(project, "src"))];
  const parents = declaredName ? [declaredName, declaredName.replace(/\.?\w+$/, "")] : [];
  const conventionalNames = ["settings", ...directories.map((name) => `${name}.settings`)];
  const siblings: string[] = [];
  for (const parent of [...parents, ...conventionalNames].filter(Boolean)) {
    for (const root of roots) {
      const names = await listEntryNames(project, joinPaths(root, parent.replaceAll(".", "/")));
      const stems = names.flatMap(
        (name) => /^(\w*(?:prod|base|common|default|settings)\w*)\.py$/.exec(name)?.[1] ?? [],
      );
      siblings.push(...stems.map((stem) => `${parent}.${stem}`));
    }
  }
  const productionNames = siblings.filter((name) => /[._]prod(?:uction)?(?:_settings)?$/.test(name));
  return {
    roots: [...roots, ...(topPackage ? [topPackage, `${topPackage}/apps`] : [])],
    names: [...new Set([...productionNames, ...parents.slice(0, 1), ...siblings, ...conventionalNames])],
  };
}

const listPackageNames = async (project: Project, directory: string): Promise<string[]> =>
  (await listEntryNames(project, directory)).filter((name) => /^(?!node_modules$)\w+$/.test(name));
