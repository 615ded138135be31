import { neverAborts, within } from "../../node/deadline";
import type { Capture, CapturedTurn } from "../../shared/capture";
import { cancelled, messageOf } from "../../shared/errors";
import type { Archive } from "../archive/archive";
import { wholeBlock } from "../reader/whole-block";
import type { LivePage } from "../conversation/live-page";
import { blocksOf, withoutRefs, type Entry, type Transcript } from "../conversation/transcript";

const delayMs = 500;
const contextTurns = 3;

interface Progress {
  unsaved: Set<Entry>;
  /** What the archive was last told of the conversation itself. */
  heading?: string;
  id?: string;
}

/** Fetches what an entry's partial blocks lack. Returns whether it gained anything. */
export async function fetchBlocks(
  page: LivePage,
  entry: Entry,
  interact: boolean,
  signal: AbortSignal,
): Promise<boolean> {
  let gained = false;
  for (const [index, block] of (entry.mounted ? entry.content.blocks : []).entries()) {
    const key = block.partial && withoutRefs(block);
    if (!key || (entry.fetched.has(key) && !entry.fetched.get(key)?.partial)) continue;
    const fetched = await wholeBlock(block, { pane: page.pane, config: page.config, interact, signal });
    if (withoutRefs(fetched) === key) continue;
    entry.fetched.set(key, fetched);
    gained = true;
    if (!interact) continue;
    // Opening a card or scrolling its code changes how the page shows the same block.
    await page.refresh(signal);
    const after = entry.content.blocks[index];
    if (after?.partial && after.type === block.type) entry.fetched.set(withoutRefs(after), fetched);
  }
  return gained;
}

export function captureOf(page: LivePage, transcript: Transcript, from = 0, to?: number): Capture {
  const turnOf = (entry: Entry): CapturedTurn => ({
    key: entry.key,
    site_id: entry.id,
    role: entry.role,
    complete: !entry.open && !entry.cut,
    blocks: blocksOf(entry),
    thinking: entry.content.thinking,
  });
  return {
    target: page.config.name,
    visit: transcript.visit,
    site_id: transcript.siteId,
    url: transcript.siteId ? transcript.url : undefined,
    title: transcript.title || undefined,
    from_start: from === 0 && transcript.fromStart,
    turns: transcript.entries.slice(from, to).map(turnOf),
  };
}

/** Sends whatever a pane shows to the archive, shortly after it changes. */
export class Archiving {
  private readonly known = new WeakMap<Transcript, Progress>();
  private readonly due = new Set<Transcript>();
  private readonly storedComplete = new WeakSet<Entry>();
  private readonly fetchedAt = new WeakMap<Entry, number>();
  private saving: Promise<unknown> = Promise.resolve();
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly page: LivePage,
    private readonly archive: Archive,
  ) {}

  note(transcript: Transcript, entries: Entry[]): void {
    const progress = this.progressOf(transcript);
    for (const entry of entries) progress.unsaved.add(entry);
    if (progress.unsaved.size === 0 && (!progress.id || progress.heading === headingOf(transcript))) return;
    this.due.add(transcript);
    const delay = Math.max(delayMs, transcript.doubtedUntil - Date.now());
    if (delay > delayMs) clearTimeout(this.timer);
    if (delay > delayMs || !this.timer)
      this.timer = setTimeout(() => void this.flush().then(() => this.fetchPassively()), delay);
  }

  /** Resolves with the conversation's id once all that is known of it is committed, or with nothing if it isn't kept. */
  save(transcript: Transcript): Promise<string | undefined> {
    const saved = this.saving.then(() => this.write(transcript));
    this.saving = saved.catch(() => {});
    return saved;
  }

  async flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const transcript of Array.from(this.due)) {
      await this.save(transcript).catch((error: unknown) =>
        this.page.log.warn(`The archive did not take the conversation: ${messageOf(error)}`),
      );
    }
  }

  private progressOf(transcript: Transcript): Progress {
    const progress = this.known.get(transcript) ?? { unsaved: new Set() };
    this.known.set(transcript, progress);
    return progress;
  }

  private async write(transcript: Transcript): Promise<string | undefined> {
    const progress = this.progressOf(transcript);
    const { entries } = transcript;
    this.due.delete(transcript);
    if (!this.page.config.history || transcript.temporary) {
      progress.unsaved.clear();
      return undefined;
    }
    // A stored turn that is being written again waits for its end, or each step would become a version.
    const waiting = entries.findIndex((entry) => entry.open && this.storedComplete.has(entry));
    const end = waiting === -1 ? entries.length : waiting;
    const heading = headingOf(transcript);
    const first = entries.findIndex((entry) => progress.unsaved.has(entry));
    if (end === 0 || ((first === -1 || first >= end) && progress.heading === heading)) return progress.id;
    const reachedStart = transcript.fromStart && !progress.heading?.startsWith("true");
    const from = reachedStart ? 0 : Math.max(0, (first === -1 ? end : Math.min(first, end)) - contextTurns);
    const capture = captureOf(this.page, transcript, from, end);
    const written = entries.slice(from, end);
    const complete = written.filter((_, index) => capture.turns[index]?.complete);
    progress.unsaved = new Set(entries.slice(end));
    try {
      progress.id = await this.archive.capture(capture);
    } catch (error) {
      for (const entry of written) progress.unsaved.add(entry);
      throw error;
    }
    for (const entry of complete) this.storedComplete.add(entry);
    progress.heading = heading;
    return progress.id;
  }

  /** Gets images and frames that can be read without touching the page, which the person may be using. */
  private async fetchPassively(): Promise<void> {
    const { page } = this;
    const { transcript } = page;
    if (!page.config.history || transcript.temporary || page.closed) return;
    try {
      await within(60_000, cancelled, neverAborts, async (signal) => {
        if (!transcript.fromStart && transcript.entries[0]?.mounted && transcript.entries[0].role === "user") {
          // A thread that fits its pane has nothing above it to load.
          transcript.fromStart = !(await page.pane.call("scrollThread", "stay", signal)).scrollable;
          this.note(transcript, []);
        }
        for (const entry of transcript.entries) {
          if (entry.open || !entry.mounted || this.fetchedAt.get(entry) === entry.revision) continue;
          this.fetchedAt.set(entry, entry.revision);
          if (await fetchBlocks(page, entry, false, signal)) this.note(transcript, [entry]);
        }
      });
    } catch (error) {
      page.log.debug(`Fetching images and frames stopped: ${messageOf(error)}`);
    }
  }
}

function headingOf({ fromStart, siteId, title }: Transcript): string {
  return [fromStart, siteId, title].join(" ");
}
