import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { BridgeError } from "../../../shared/errors";
import type { Result } from "../../../shared/methods";
import type { ConfigChange } from "../../../shared/methods/presets";
import { isJsonObject, type Json } from "../config-file";
import { merge, splitUnknown } from "../config-rules";
import type { Configs } from "../configs";
import { impersonalAddress } from "../personal-text";
import { TargetRecords } from "../target-records";
import { isAccessKey } from "./fix-keys";

const keptInstalls = 20;
const json = z.record(z.string(), z.unknown());
/** The target's own file around each install. Without `before`, there was none. */
const installsSchema = z.array(z.object({ time: z.string(), before: json.optional(), after: json }));

const sections = ["selectors", "timeouts"];
/** These name the file, and change nothing by themselves. */
const headings = ["name", "schema_version", "ai_target"];

/** A config's values by keys such as `selectors.spinner`. */
function flatten(config: Json): Map<string, unknown> {
  return new Map(
    Object.entries(config).flatMap(([key, value]): [string, unknown][] =>
      sections.includes(key) && isJsonObject(value)
        ? Object.entries(value).map(([inner, each]) => [`${key}.${inner}`, each])
        : [[key, value]],
    ),
  );
}

function differences(before: Json, after: Json): ConfigChange[] {
  const [old, now] = [flatten(before), flatten(after)];
  return [...new Set([...now.keys(), ...old.keys()])]
    .map((key) => ({ key, from: old.get(key), to: now.get(key), access: isAccessKey(key) }))
    .filter(({ from, to }) => !isDeepStrictEqual(from, to));
}

type Outcome = Result<"presets.install">;

/** Installs other people's fixes into the targets' configs, and takes them back. */
export class InstalledFixes {
  private readonly installs: TargetRecords<z.infer<typeof installsSchema>>;

  constructor(private readonly configs: Configs) {
    this.installs = new TargetRecords(configs.paths, "installed", installsSchema);
  }

  /** What installing would change. `source` is what errors call the fix. */
  preview(name: string, fix: Json, source: string): Outcome {
    return this.plan(name, fix, source).outcome;
  }

  install(name: string, fix: Json, allowed: string[]): Outcome {
    const { own, outcome } = this.plan(name, fix, "The fix");
    const unasked = outcome.changes.filter(({ key, access }) => access && !allowed.includes(key));
    if (unasked.length > 0) {
      const keys = unasked.map(({ key }) => key);
      throw new BridgeError(
        "E013",
        `The fix changes addresses or permissions: ${keys.join(", ")}. Nothing was changed. If you trust its author, add --allow-access.`,
        { keys },
      );
    }
    if (outcome.changes.length === 0) return outcome;
    const before = this.configs.configured().includes(name) ? this.configs.own(name) : undefined;
    const earlier = this.installs.read(name) ?? [];
    this.installs.write(
      name,
      [...earlier, { time: new Date().toISOString(), before, after: own }].slice(-keptInstalls),
    );
    this.configs.save(name, own);
    return outcome;
  }

  /** Restores the keys that the latest install wrote. Edits made to other keys since then stay. */
  undo(name: string): Outcome {
    const installs = this.installs.read(name) ?? [];
    const latest = installs.pop();
    if (!latest) throw new BridgeError("E014", `${name} has no installed fix to undo.`);
    const own = this.configs.own(name);
    const inUse = this.inUse(name);
    const before = latest.before ?? (this.configs.presets.includes(name) ? { extends: name } : undefined);
    if (!isDeepStrictEqual(own, latest.after))
      this.configs.save(name, this.withoutInstall(name, own, before ?? {}, latest.after));
    // What was there before may have been broken, which can be why the fix was wanted.
    else if (latest.before) this.configs.write(name, latest.before);
    else this.configs.delete(name);
    this.installs.write(name, installs);
    const restored = this.inUse(name);
    return inUse && restored ? this.outcome(name, inUse, restored) : this.outcome(name, latest.after, before ?? {});
  }

  private withoutInstall(name: string, own: Json, before: Json, after: Json): Json {
    const current = flatten(own);
    const restored = differences(before, after).reduce((config, { key, from, to }) => {
      if (!isDeepStrictEqual(current.get(key), to)) {
        throw new BridgeError(
          "E003",
          `${key} in ${this.configs.path(name)} has been edited since the fix was installed, so nothing was undone. The earlier values are in ${this.installs.path(name)}.`,
        );
      }
      const [section = key, inner] = key.split(".");
      return merge(config, { [section]: inner ? { [inner]: from } : from });
    }, own);
    // The keys that the install added are now undefined, and JSON leaves those out.
    return JSON.parse(JSON.stringify(restored)) as Json;
  }

  private plan(name: string, fix: Json, source: string): { own: Json; outcome: Outcome } {
    const current = this.configs.names().includes(name) ? this.configs.own(name) : undefined;
    if (current && fix.extends !== undefined && fix.extends !== current.extends) {
      throw new BridgeError(
        "E014",
        `${source} is for the preset ${JSON.stringify(fix.extends)}, which ${name} doesn't extend. Choose another target with -t.`,
      );
    }
    // An unknown key is not kept, or a later release that knows it would obey it without anyone having agreed.
    const { known } = splitUnknown(fix, { keepNull: true });
    if (known.app !== undefined || known.host === "app") {
      throw new BridgeError(
        "E013",
        `${source} says which desktop app to run or attach to, and no fix may. Nothing was changed. Add the app yourself with \`ai-cli-bridge add ${name} --app COMMAND\`, and take "app" and "host" out of the fix.`,
      );
    }
    if (Object.keys(known).every((key) => headings.includes(key) || key === "extends"))
      throw new BridgeError("E014", `${source} holds no selectors or settings. Make a fix with \`presets export\`.`);
    const inUse = this.inUse(name);
    // An export shortens the site's address, which must not replace the whole one.
    const sameSite = typeof inUse?.base_url === "string" && impersonalAddress(inUse.base_url) === known.base_url;
    if (sameSite) delete known.base_url;
    const own = { ...merge(current ?? {}, known), ai_target: current?.ai_target ?? name };
    const { config } = this.configs.resolve(name, own, {}, `${source}, as a config for ${name},`);
    // Where no config is in use, the difference is that of the file itself.
    return { own, outcome: inUse ? this.outcome(name, inUse, config) : this.outcome(name, current ?? {}, own) };
  }

  /** A target that doesn't exist, or whose config is broken, has none. */
  private inUse(name: string): Json | undefined {
    try {
      return this.configs.load(name).config;
    } catch {
      return undefined;
    }
  }

  private outcome(name: string, before: Json, after: Json): Outcome {
    const changes = differences(before, after).filter(({ key }) => !headings.includes(key));
    return { target: name, config_path: this.configs.path(name), changes };
  }
}
