import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { writePrivateFile } from "../../node/write-file";
import type { Part, Selectors, TargetConfig } from "../../shared/config";
import { BridgeError } from "../../shared/errors";
import { repairSchema, type Repair } from "../../shared/methods/meaning";
import { memorySchema, type Memory } from "../../shared/page-calls/meaning";
import { isJsonObject, type Json } from "../targets/config-file";
import type { Configs } from "../targets/configs";

const keptRepairs = 50;
const repairsSchema = z.array(
  z.object({
    time: z.string(),
    changes: z.array(repairSchema),
    /** What the target's own file said before. A part that is absent came from its preset. */
    own: z.record(z.string(), z.unknown()),
    undone: z.string().optional(),
  }),
);

function readJson<Value>(path: string, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.parse(JSON.parse(readFileSync(path, "utf8")));
  } catch {
    return undefined;
  }
}

const writeJson = (path: string, value: unknown) => writePrivateFile(path, `${JSON.stringify(value, null, 2)}\n`);
const selectorsIn = (own: Json): Json => (isJsonObject(own.selectors) ? own.selectors : {});
const compact = (list: string[]) => (list.length === 1 ? list[0] : list);

/** What putting these selectors in front of a config's own would change. */
export function changesFor(config: TargetConfig, found: Selectors) {
  return (Object.entries(found) as [Part, string[]][]).flatMap(([part, list]) => {
    const from = config.selectors[part] ?? [];
    const to = list.length > 0 ? [...new Set([...list, ...from])] : [];
    return String(to) === String(from) ? [] : [{ part, from, to }];
  });
}

/** What has been learned about each target's site, and the changes made to its selectors. */
export class SiteRecords {
  constructor(private readonly configs: Configs) {}

  repairsPath(name: string): string {
    return join(this.configs.paths.data, "repairs", `${name}.json`);
  }

  memory({ name, base_url }: TargetConfig): Memory | undefined {
    return readJson(this.memoryPath(name), memorySchema.and(z.object({ base_url: z.literal(base_url) })));
  }

  remember({ name, base_url }: TargetConfig, { traits, selectors, added }: Memory): void {
    writeJson(this.memoryPath(name), { base_url, traits, selectors, added });
  }

  /** Writes selectors, and other keys, into the target's own file. */
  write(name: string, selectors: Selectors, keys: Json = {}): void {
    const own = this.configs.own(name);
    const written = Object.fromEntries(Object.entries(selectors).map(([part, list]) => [part, compact(list)]));
    this.configs.save(name, { ...own, ...keys, selectors: { ...selectorsIn(own), ...written } });
  }

  /** Puts these selectors in front of the config's own, which stay for when the site changes back. */
  repair(config: TargetConfig, found: Selectors, keys: Json = {}): Repair[] {
    const { name } = config;
    const changes = changesFor(config, found);
    const before = selectorsIn(this.configs.own(name));
    if (changes.length > 0) {
      const own = Object.fromEntries(changes.map(({ part }) => [part, before[part]]));
      writeJson(
        this.repairsPath(name),
        [...this.repairs(name), { time: new Date().toISOString(), changes, own }].slice(-keptRepairs),
      );
    }
    if (changes.length > 0 || Object.keys(keys).length > 0)
      this.write(name, Object.fromEntries(changes.map(({ part, to }) => [part, to])), keys);
    return changes;
  }

  undo({ name, selectors }: TargetConfig): Repair[] {
    const repairs = this.repairs(name);
    const latest = repairs.findLast(({ undone }) => !undone);
    if (!latest) throw new BridgeError("E014", `${name} has no repair to undo.`);
    const edited = latest.changes.find(({ part, to }) => String(selectors[part as Part] ?? []) !== String(to));
    if (edited) {
      throw new BridgeError(
        "E003",
        `selectors.${edited.part} in ${this.configs.path(name)} has been edited since the repair, so nothing was undone. The earlier values are in ${this.repairsPath(name)}.`,
      );
    }
    const own = this.configs.own(name);
    const changed = new Set(latest.changes.map(({ part }) => part));
    const restored = Object.entries({ ...selectorsIn(own), ...latest.own }).filter(
      ([part]) => !changed.has(part) || part in latest.own,
    );
    // Undoing the change that completed an added site's config puts the site back into learning.
    const learning =
      latest.changes.some(({ part, from }) => part === "message_blocks" && from.length === 0) || own.learning;
    this.configs.save(name, {
      ...own,
      learning,
      selectors: restored.length > 0 ? Object.fromEntries(restored) : undefined,
    });
    latest.undone = new Date().toISOString();
    writeJson(this.repairsPath(name), repairs);
    return latest.changes.map(({ part, from, to }) => ({ part, from: to, to: from }));
  }

  private repairs(name: string) {
    return readJson(this.repairsPath(name), repairsSchema) ?? [];
  }

  private memoryPath(name: string): string {
    return join(this.configs.paths.data, "learned", `${name}.json`);
  }
}
