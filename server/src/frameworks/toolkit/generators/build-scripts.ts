import { readTextOrEmpty } from "../../../workspace/query-context.ts";
import type { Project } from "../../project.ts";
import { readDataConfig } from "../data-file.ts";
import { joinPaths, listEntryNames } from "../project-paths.ts";

/** Scripts that a package manager or a host runs, or that a person runs to deploy. */
const ENTRY_SCRIPT = /^(?:pre|post)?(?:[\w-]*build|export|deploy|start|install|release|prepare)(?:$|[:-])/;
const DEPLOYMENT_FILE =
  /^(?:(?:vercel|turbo|project)\.json|netlify\.toml|amplify\.yml|\.gitlab-ci\.yml|Dockerfile.*|Makefile)$/;
/** The project directory, and the likely roots of a monorepo. */
const REPOSITORY_DIRECTORIES = [".", "..", "../.."];

/**
 * Whether a build may run `command`: from an entry script in `package.json`, from a deployment file, or from a script
 * that one of these names. True if there is no `build` script, since it is then unknown how the site is built.
 */
export async function isCommandRunByBuild(project: Project, command: string): Promise<boolean> {
  const scripts = (await readDataConfig(project, "package.json")).data.get("scripts");
  if (!scripts.get("build").exists) return true;
  // The command, and the scripts that run it directly or indirectly.
  const callers = new Set([command]);
  const runsCaller = (text = ""): boolean =>
    text.split(/[\s"'&|;,/[\]()]+/).some((word) => callers.has(word.replace(/@.*|\.config\.\w+$/, "")));
  for (const _ of callers) {
    for (const [name, script] of scripts.entries) {
      if (!runsCaller(script.text)) continue;
      // A package manager runs `preX` and `postX` with `X`.
      callers.add(name).add(name.replace(/^(?:pre|post)/, ""));
    }
  }
  if ([...callers].some((name) => ENTRY_SCRIPT.test(name))) return true;
  return (await readDeploymentTexts(project)).some(runsCaller);
}

/** Reads the host configs, workflows and other files that may contain the site's build command. */
export async function readDeploymentTexts(project: Project): Promise<string[]> {
  const texts: string[] = [];
  for (const directory of REPOSITORY_DIRECTORIES) {
    const workflows = joinPaths(directory, ".github/workflows");
    const paths = [
      ...(await listEntryNames(project, directory)).flatMap((name) =>
        DEPLOYMENT_FILE.test(name) ? joinPaths(directory, name) : [],
      ),
      ...(await listEntryNames(project, workflows)).map((name) => `${workflows}/${name}`),
    ];
    for (const path of paths) texts.push(await readTextOrEmpty(project.files, project.resolveUri(path)));
    if (await project.readEntryKind(joinPaths(directory, ".git"))) break;
  }
  return texts;
}
