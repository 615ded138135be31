import { hash } from "node:crypto";
import { existsSync, readdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { join, parse } from "node:path";
import type { HomePaths } from "../../../node/paths";
import { writePrivateFile } from "../../../node/write-file";
import { BridgeError } from "../../../shared/errors";
import { flowName } from "../../../shared/methods/library";
import { exportFolder } from "../../../shared/modes";
import { readInput } from "../input-file";

const versionOf = (text: string) => hash("sha256", text).slice(0, 32);

/** Where a flow that the app starts saves its files. */
export const outFolderOf = (paths: HomePaths, name: string) => join(exportFolder(paths), "flows", name);

/** The YAML files in the home's `flows` folder, which the person may also edit with other programs. */
export class FlowLibrary {
  constructor(readonly paths: HomePaths) {}

  names(): string[] {
    const files = existsSync(this.paths.flows) ? readdirSync(this.paths.flows) : [];
    const stems = files.filter((file) => /\.ya?ml$/.test(file)).map((file) => parse(file).name);
    const usable = stems.filter((stem) => flowName.safeParse(stem).success && this.isFile(stem));
    return [...new Set(usable)].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  }

  path(name: string): string {
    const [yaml, yml] = [join(this.paths.flows, `${name}.yaml`), join(this.paths.flows, `${name}.yml`)];
    return !existsSync(yaml) && existsSync(yml) ? yml : yaml;
  }

  read(name: string): { text: string; version: string } {
    const path = this.path(name);
    const text = statSync(path, { throwIfNoEntry: false })?.size === 0 ? "" : readInput(path, 1);
    return { text, version: versionOf(text) };
  }

  /** Refuses to write over a text that the caller has not seen, and returns the new version. */
  save(name: string, text: string, replaces: string | undefined): string {
    const path = this.path(name);
    const exists = existsSync(path);
    if (exists && replaces === undefined)
      throw new BridgeError("name_taken", `There is a flow "${name}" already. Choose another name.`);
    if (exists && replaces !== this.read(name).version)
      throw new BridgeError("changed_on_disk", `${path} has changed since it was read. Read it again.`);
    // A flow may be a link into the person's repository, which is then the file to change.
    writePrivateFile(exists ? realpathSync(path) : path, text);
    return this.read(name).version;
  }

  delete(name: string): void {
    rmSync(this.path(name));
  }

  private isFile(name: string): boolean {
    return statSync(this.path(name), { throwIfNoEntry: false })?.isFile() === true;
  }
}
