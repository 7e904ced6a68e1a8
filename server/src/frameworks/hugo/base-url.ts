import { readTextOrEmpty } from "../../workspace/query-context.ts";
import type { Project } from "../project.ts";
import { type Data, UNKNOWN } from "../toolkit/data.ts";
import { readDeploymentTexts } from "../toolkit/generators/build-scripts.ts";
import { listEntryNames } from "../toolkit/project-paths.ts";

/** A flag or a variable that overrides `baseURL`, or a second config file that may. */
const BASE_URL_OVERRIDE = /baseurl|\bhugo\b.*\s-b[\s=]|--config\b/i;

/** A `baseURL` without a host is a placeholder if the build passes the real one. */
export async function readHugoBaseUrl(project: Project, config: Data): Promise<string | typeof UNKNOWN> {
  const baseUrl = config.get("baseurl").text?.replace(/\/?$/, "/");
  if (!baseUrl?.startsWith("/")) return baseUrl ?? UNKNOWN;
  const texts = await readDeploymentTexts(project);
  for (const directory of [".", "scripts"])
    for (const name of await listEntryNames(project, directory)) {
      if (!/^package\.json$|\.sh$/.test(name)) continue;
      const uri = project.resolveUri(`${directory}/${name}`);
      texts.push(await readTextOrEmpty(project.files, uri));
    }
  return texts.some((text) => BASE_URL_OVERRIDE.test(text)) ? UNKNOWN : baseUrl;
}
