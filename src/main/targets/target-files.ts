import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { HomePaths } from "../../node/paths";
import type { Configs } from "./configs";
import { TargetRecords } from "./target-records";

/** The folders of data/ that hold a file for each target. */
const recordFolders = ["learned", "repairs", "verified", "installed"];
const timestamp = String.raw`\d{4}-\d\d-\d\dT[\d-]+Z`;

const removedRecords = (paths: HomePaths) => new TargetRecords(paths, "removed", z.object({ label: z.string() }));
const filesIn = (folder: string) => (existsSync(folder) ? readdirSync(folder) : []);
const recordPath = ({ data }: HomePaths, folder: string, name: string) => join(data, folder, `${name}.json`);
const remove = (path: string) => rmSync(path, { recursive: true, force: true, maxRetries: 5 });

/** Gives a new target another's settings and what was learned of its site, but not its sign-in. Returns whether it is new. */
export function copyTarget(configs: Configs, from: string, name: string): boolean {
  if (configs.configured().includes(name)) return false;
  // These were chosen for the first account, and could send a prompt or a script to the second unasked.
  const { label: _label, groups: _groups, allow_page_script: _script, ...settings } = configs.own(from);
  configs.save(name, { ...settings, ai_target: name });
  const learned = recordPath(configs.paths, "learned", from);
  if (existsSync(learned)) cpSync(learned, recordPath(configs.paths, "learned", name));
  return true;
}

/** Deletes all that is kept of a target outside the archive, except the label by which its conversations are shown. */
export function removeTarget(configs: Configs, name: string, label: string): void {
  const { paths } = configs;
  removedRecords(paths).write(name, { label });
  configs.delete(name);
  for (const folder of recordFolders) remove(recordPath(paths, folder, name));
  const isOwn = new RegExp(String.raw`^(${name}-${timestamp}|(failure|report)-${timestamp}-${name})\.\w+$`);
  for (const file of filesIn(paths.logs)) if (isOwn.test(file)) remove(join(paths.logs, file));
  remove(configs.profile(name));
}

/** The label of each target that was removed and has not been opened since. */
export function removedLabels(paths: HomePaths): Record<string, string> {
  const names = filesIn(join(paths.data, "removed")).map((file) => file.replace(/\.json$/, ""));
  return Object.fromEntries(names.map((name) => [name, removedRecords(paths).read(name)?.label ?? name]));
}

export const markInUse = (paths: HomePaths, name: string) => remove(removedRecords(paths).path(name));
