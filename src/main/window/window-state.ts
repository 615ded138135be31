import { readFileSync } from "node:fs";
import { writePrivateFile } from "../../node/write-file";
import { z } from "zod";
import { atHandSchema, layoutSchema, rectangleSchema, themeSchema } from "../../shared/window";
import { draftSchema } from "../../shared/window-chat";

const stateSchema = z.object({
  bounds: rectangleSchema.optional().catch(undefined),
  maximized: z.boolean().catch(false),
  atHand: atHandSchema.catch({ tray: false }),
  theme: themeSchema.catch("system"),
  layout: layoutSchema.catch(() => layoutSchema.parse({})),
  zoom: z.record(z.string(), z.number().min(0.25).max(5)).catch({}),
  /** The page that each pane showed last. */
  urls: z.record(z.string(), z.string()).catch({}),
  /** The session that the panes are in, and the rounds that commands have asked in them meanwhile. */
  session: z.string().optional().catch(undefined),
  commandRounds: z.array(z.string()).catch([]),
  /** Present while Compare is shown, with its session if that is not the panes' own. */
  compare: z.object({ session: z.string().optional() }).optional().catch(undefined),
  draft: draftSchema.optional().catch(undefined),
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
