import { closeSync, existsSync, fsyncSync, openSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { z } from "zod";
import { rowStatuses } from "../../../shared/methods/batch";
import { inputError } from "../input-file";

const entrySchema = z.object({
  target: z.string(),
  key: z.string(),
  /** The row's number when this was written. */
  row: z.number(),
  status: z.enum([...rowStatuses, "sending"]),
  /** The site has, or may have, taken the prompt, so only the person can have it sent again. */
  taken: z.boolean(),
  /** The site may have more of the reply by now. */
  open: z.boolean().optional(),
  url: z.string().optional(),
  /** The first conversations in the sidebar just before Send, none of which can be this row's. */
  earlier: z.array(z.string()).optional(),
  reply: z.string().optional(),
  /** The reply's file, within the folder. */
  file: z.string().optional(),
  /** What a row's flow named with `as`, and the files that it saved under names from its variables. */
  variables: z.record(z.string(), z.unknown()).optional(),
  saved: z.array(z.string()).optional(),
  error: z.string().optional(),
  /** The error's reason, by which the window words it. */
  cause: z.string().optional(),
  /** The row is no longer in the input, and the person accepted that with `--resend changed`. */
  dropped: z.boolean().optional(),
});
export type JournalEntry = z.infer<typeof entrySchema>;

/** What has become of each row on each target. Lines are only added, and each is on the disk before work goes on. */
export class Journal {
  private readonly latest = new Map<string, JournalEntry>();
  /** Every reply file that was ever written, with the key of its row. */
  readonly files = new Map<string, string>();

  constructor(private readonly path: string) {
    if (!existsSync(path)) return;
    const bytes = readFileSync(path);
    // A crash can leave half a line. It is safe to drop, since work goes on only after its line is whole on disk.
    const whole = bytes.lastIndexOf("\n") + 1;
    if (whole < bytes.length) truncateSync(path, whole);
    const lines = bytes.subarray(0, whole).toString().split("\n").slice(0, -1);
    for (const [index, line] of lines.entries()) {
      try {
        this.remember(entrySchema.parse(JSON.parse(line)));
      } catch {
        throw inputError(
          path,
          index + 1,
          "it is damaged, so what was sent is unknown. Restore it, or use another --out.",
        );
      }
    }
  }

  get entries(): JournalEntry[] {
    return [...this.latest.values()];
  }

  get exists(): boolean {
    return existsSync(this.path);
  }

  create(): void {
    closeSync(openSync(this.path, "a", 0o600));
  }

  find(target: string, key: string): JournalEntry | undefined {
    return this.latest.get(`${target} ${key}`);
  }

  add(entry: JournalEntry): void {
    const file = openSync(this.path, "a", 0o600);
    try {
      writeFileSync(file, `${JSON.stringify(entry)}\n`);
      fsyncSync(file);
    } catch (error) {
      throw Object.assign(error as Error, { path: this.path });
    } finally {
      closeSync(file);
    }
    this.remember(entry);
  }

  private remember(entry: JournalEntry): void {
    this.latest.set(`${entry.target} ${entry.key}`, entry);
    if (entry.file) this.files.set(entry.file, entry.key);
  }
}
