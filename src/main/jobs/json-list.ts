import { existsSync, readFileSync } from "node:fs";
import { z } from "zod";
import { writePrivateFile } from "../../node/write-file";
import { BridgeError } from "../../shared/errors";

/** A list in a private JSON file. It is read afresh each time, since a command may change it while the app is closed. */
export class JsonList<Item> {
  constructor(
    private readonly path: string,
    private readonly schema: z.ZodType<Item>,
  ) {}

  read(): Item[] {
    if (!existsSync(this.path)) return [];
    const text = readFileSync(this.path, "utf8");
    try {
      return z.array(this.schema).parse(JSON.parse(text));
    } catch {
      throw new BridgeError("E010", `${this.path} is damaged. Restore it from a copy, or delete it to start afresh.`);
    }
  }

  change(edit: (items: Item[]) => Item[]): void {
    writePrivateFile(this.path, `${JSON.stringify(edit(this.read()), null, 2)}\n`);
  }
}
