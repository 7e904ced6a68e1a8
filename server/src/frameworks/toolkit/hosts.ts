import type { Project } from "../project.ts";
import { findFirstExistingPath } from "./project-paths.ts";
import { projectFileMayMatchPattern } from "./source-code.ts";

const HOST_CONFIG = /^(?:vercel\.json|netlify\.toml|firebase\.json|staticwebapp\.config\.json)$/;
const HOST_RULE = /rewrites|redirects|routes/;
const SERVER_CODE = /^(?:api|functions|netlify|server\.[cm]?[jt]s)$/;

/** Whether host rewrites, serverless functions or a custom server may serve URLs outside the framework's routes. */
export async function mayHostAddUrls(project: Project, publicDirectory: string): Promise<boolean> {
  if (
    project.hasEntry(SERVER_CODE) ||
    (await findFirstExistingPath(project, `${publicDirectory}/_redirects`, "server/index.ts", "server/index.js"))
  )
    return true;
  for (const { name } of project.entries) {
    if (HOST_CONFIG.test(name) && (await projectFileMayMatchPattern(project, name, HOST_RULE))) return true;
  }
  return false;
}
