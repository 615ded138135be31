import { readFileSync } from "node:fs";
import { writePrivateFile } from "../../node/write-file";
import { z } from "zod";
import { atHandSchema, layoutSchema, rectangleSchema, themeSchema } from "../../shared/window";

const stateSchema = z.object({
  bounds: rectangleSchema.optional().catch(undefined),
  maximized: z.boolean().catch(false),
  atHand: atHandSchema.catch({ tray: false }),
  theme: themeSchema.catch("system"),
  layout: layoutSchema.catch(() => layoutSchema.parse({})),
  zoom: z.record(z.string(), z.number().min(0.25).max(5)).catch({}),
  /** The page that each pane showed when it was last ready. */
  urls: z.record(z.string(), z.string()).catch({}),
});
type State = z.infer<typeof stateSchema>;

const saveAfterMs = 300;

/** What the window remembers between runs. If the file is damaged or can't be written, the defaults are used. */
export class WindowState {
  readonly current: State;
  private pending?: NodeJS.Timeout;

  constructor(private readonly path: string) {
    try {
      this.current = stateSchema.parse(JSON.parse(readFileSync(path, "utf8")));
    } catch {
      this.current = stateSchema.parse({});
    }
  }

  update(change: Partial<State>): void {
    Object.assign(this.current, change);
    this.pending ??= setTimeout(() => this.flush(), saveAfterMs);
  }

  flush(): void {
    if (!this.pending) return;
    clearTimeout(this.pending);
    this.pending = undefined;
    try {
      writePrivateFile(this.path, JSON.stringify(this.current));
    } catch {
      // The next change tries again.
    }
  }
}
