import { existsSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { resourcePath } from "../../node/installation";
import type { Env, HomePaths } from "../../node/paths";
import { makePrivateFolder, prepareHome } from "../../node/private-files";
import { writePrivateFile } from "../../node/write-file";
import type { TargetConfig } from "../../shared/config";
import { BridgeError } from "../../shared/errors";
import { readConfigFile, type Json } from "./config-file";
import { merge, placeholder, validate } from "./config-rules";
import { targetName } from "./target-name";

const namesIn = (folder: string) =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .filter((file) => /^[a-z0-9_-]{1,32}\.json$/.test(file))
    .map((file) => basename(file, ".json"));

/** The targets' configs. They are read afresh for each call, so an edit applies at once. */
export class Configs {
  readonly presets = namesIn(resourcePath("targets"));
  private readonly unreported: string[] = [];
  private readonly corrections: string[] = [];

  constructor(readonly paths: HomePaths) {}

  prepareHome(): void {
    const corrected = prepareHome(this.paths);
    this.unreported.push(...corrected);
    this.corrections.push(...corrected);
  }

  /** Keeps the home private, and returns the corrections that no caller has heard of yet. */
  secureHome(): string[] {
    this.prepareHome();
    return this.unreported.splice(0);
  }

  /** The permissions that were corrected since `doctor` last asked. */
  takeCorrections(): string[] {
    return this.corrections.splice(0);
  }

  configured(): string[] {
    return namesIn(this.paths.config);
  }

  names(): string[] {
    return [...new Set([...this.presets, ...this.configured()])].sort();
  }

  path(name: string): string {
    return join(this.paths.config, `${name}.json`);
  }

  profile(name: string): string {
    return join(this.paths.profiles, name);
  }

  /** The target's own file, or what stands for it when a preset is used without one. */
  own(name: string, warn?: (message: string) => void): Json {
    const json = readConfigFile(this.path(name), warn);
    if (json) return json;
    if (this.presets.includes(name)) return { extends: name };
    throw new BridgeError(
      "E003",
      `There is no target "${name}". Choose from ${this.names().join(", ")}, or create it with \`ai-cli-bridge init ${name}\` or \`add ${name} URL\`.`,
    );
  }

  load(given: string, env: Env = {}): { config: TargetConfig; warnings: string[] } {
    const name = targetName(given);
    const aboutFile: string[] = [];
    const own = this.own(name, (message) => aboutFile.push(message));
    const { config, warnings } = this.resolve(name, own, env);
    return { config, warnings: [...aboutFile, ...warnings] };
  }

  /** The name for a target that is being added. A site that has yet to answer a prompt may be added again. */
  nameToAdd(given: string): string {
    const name = targetName(given);
    if (!this.names().includes(name)) return name;
    const { learning, host } = this.own(name);
    if (host === "app")
      throw new BridgeError(
        "E003",
        `There is already an app "${name}". Choose another name, or edit ${this.path(name)}.`,
      );
    if (learning === true) return name;
    throw new BridgeError(
      "E003",
      `There is already a target "${name}". Choose another name, or mend it with \`ai-cli-bridge teach ${name}\`.`,
    );
  }

  save(name: string, json: Json): void {
    this.resolve(name, json, {});
    this.write(name, json);
  }

  /** Returns whether it made the config. One that exists is never touched. */
  create(name: string, preset = this.presets.includes(name) ? name : undefined): boolean {
    if (preset && !this.presets.includes(preset))
      throw new BridgeError("E003", `There is no preset "${preset}". Choose from ${this.presets.join(", ")}.`);
    const json = preset ? { schema_version: "1.0.0", ai_target: name, extends: preset } : skeleton(name);
    makePrivateFolder(this.profile(name));
    if (existsSync(this.path(name))) return false;
    this.write(name, json);
    return true;
  }

  delete(name: string): void {
    rmSync(this.path(name), { force: true });
  }

  /** Unlike `save`, this doesn't check the config. */
  write(name: string, json: Json): void {
    writePrivateFile(this.path(name), `${JSON.stringify(json, null, 2)}\n`);
  }

  /** The config that a target would have with this as its own file. `source` is what errors call it. */
  resolve(name: string, own: Json, env: Env, source = this.path(name)) {
    if (own.extends === undefined) return validate(name, source, own, env);
    if (typeof own.extends !== "string" || !this.presets.includes(own.extends)) {
      const message = `must name a preset: ${this.presets.join(", ")}`;
      throw new BridgeError("E003", `${source} is invalid: extends ${message}.`, {
        problems: [{ key: "extends", message }],
      });
    }
    const { label, ...preset } = readConfigFile(resourcePath("targets", `${own.extends}.json`)) ?? {};
    // A second account on a preset doesn't inherit the preset's label, or the two would look alike in the window.
    return validate(name, source, merge(name === own.extends ? { ...preset, label } : preset, own), env);
  }
}

function skeleton(name: string): Json {
  return {
    schema_version: "1.0.0",
    ai_target: name,
    base_url: `https://${placeholder}`,
    selectors: Object.fromEntries(
      ["input_box", "send_button", "message_blocks", "canvas_blocks", "spinner"].map((part) => [part, placeholder]),
    ),
    timeouts: { browser_launch: 30, page_load: 30, response_wait: 120, file_upload: 30, response_stability_ms: 2000 },
    log_level: "info",
  };
}
