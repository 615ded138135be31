import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { z } from "zod";
import type { HomePaths } from "../../node/paths";
import { writePrivateFile } from "../../node/write-file";

/** One JSON file for each target, in a folder of data/. A file that is missing or damaged counts as no record. */
export class TargetRecords<Value> {
  constructor(
    private readonly paths: HomePaths,
    private readonly folder: string,
    private readonly schema: z.ZodType<Value>,
  ) {}

  path(name: string): string {
    return join(this.paths.data, this.folder, `${name}.json`);
  }

  read(name: string): Value | undefined {
    try {
      return this.schema.parse(JSON.parse(readFileSync(this.path(name), "utf8")));
    } catch {
      return undefined;
    }
  }

  write(name: string, value: Value): void {
    writePrivateFile(this.path(name), `${JSON.stringify(value, null, 2)}\n`);
  }
}
