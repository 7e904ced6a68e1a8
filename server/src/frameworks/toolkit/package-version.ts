import type { Project } from "../project.ts";
import { readDataConfig } from "./data-file.ts";
/** The major version in the range that `package.json` gives for the package `name`. */
export async function readMajorVersion(project: Project, name: string): Promise<number | undefined> {
  const { data } = await readDataConfig(project, "package.json");
  const range = data.get("dependencies", name).or(data.get("devDependencies", name)).text;
  return Number(/\d+/.exec(range ?? "")?.[0]) || undefined;
}
