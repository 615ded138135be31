import { textOf } from "../../shared/content";
import type { LivePage } from "../conversation/live-page";
import type { Transcript, Turn } from "../conversation/transcript";
import type { PageRequest } from "../panes/requests";
import { framesShowProgress } from "../reader/frame-progress";
import type { PageFacts, StreamFacts, TurnFacts } from "../reply/facts";
import type { Rules } from "../reply/state";
import { StreamWitness, type UsualSigns } from "../reply/stream/witness";
import { timings } from "../reply/timings";

/** How each site ends its streams. All of its panes share this for as long as the app runs. */
const usualSigns = new Map<string, UsualSigns>();

/** Turns what a pane shows, and what its page has sent and received, into facts for one exchange. It decides nothing. */
export class Witnesses {
  readonly transcript: Transcript;
  private readonly before: ReadonlySet<Turn>;
  private readonly since: number;
  private framesBusy = false;
  private framesWereBusy = false;
  private readonly stream: StreamWitness;
  /** The new turns, which change only when the transcript's list does. */
  private fresh?: { of: readonly Turn[]; turns: readonly Turn[]; showsPrompts: boolean };

  constructor(
    private readonly page: LivePage,
    private readonly rules: Rules,
    now: number,
    /** Requests of an earlier prompt that were still unanswered when this one was sent. */
    private readonly earlier: readonly PageRequest[] = [],
  ) {
    const { turns } = (this.transcript = page.transcript);
    const latestPrompt = turns.findLastIndex(({ role }) => role === "user");
    this.before = new Set(rules.origin === "ours" ? turns : turns.slice(0, Math.max(0, latestPrompt)));
    this.since = rules.origin === "person" ? now - timings.personsSend : now;
    const site = `${page.config.name} ${page.config.base_url}`;
    if (!usualSigns.has(site)) usualSigns.set(site, new Map());
    this.stream = new StreamWitness(this.since, usualSigns.get(site));
  }

  /** The page's requests since Send that are still waiting for their answer. */
  get openRequests(): PageRequest[] {
    return this.page.pane.requests.since(this.since).filter(({ endedAt, hasBody }) => hasBody && !endedAt);
  }

  /**
   * Keeps the page drawing and its responses read, until the returned function is called. `onStreamEnd` is called
   * whenever some stream ends or announces an end, whether or not it is the reply's.
   */
  attend(onStreamEnd: () => void): () => void {
    const { pane, tracker } = this.page;
    const { origin, prompt } = this.rules;
    const releases = [
      pane.keepAwake(),
      pane.requests.received.on((received) => this.stream.take(received, Date.now()) && onStreamEnd()),
      pane.requests.ended.on(onStreamEnd),
      pane.requests.listen(this.since),
    ];
    if (origin === "ours" || origin === "person") releases.push(tracker.expectReply({ prompt, before: this.before }));
    return () => {
      for (const release of releases) release();
      // Unknown turns are held back while a reply is awaited, and a page that has gone still sends no further report.
      if (tracker.hasUnplacedTurns) this.page.refresh(this.page.alive).catch(() => {});
    };
  }

  pageFacts(): PageFacts {
    const { page } = this;
    const { signals } = page;
    const { turns, showsPrompts } = this.freshTurns();
    const requests = page.pane.requests.since(this.since);
    // A turn that holds nothing but an error or a progress bar has no content, so the transcript doesn't have it.
    const owner = this.transcript.turns.findLast(({ mounted, ref }) => mounted && ref === signals.lastTurn?.ref);
    const isOurs = owner ? owner === turns.at(-1) : turns.some(({ mounted }) => mounted);
    const signs = isOurs ? signals.lastTurn : undefined;
    const working = signs && (signs.working || (signs.frames.length > 0 && this.framesBusy));
    return {
      turns: turns.map(({ key, role, content, revision, mounted, ref, ending }) => {
        // A reply that waits for the person's choice gets its done marker only after that.
        const done = mounted && (signals.done === ref || (signs?.ref === ref && signs.asks !== undefined));
        const hasArtifacts = content.blocks.some(({ type }) => type !== "text");
        return { key, role, text: textOf(content.blocks), revision, mounted, done, ending, hasArtifacts };
      }),
      showsPrompts,
      spinner: signals.spinner || (Boolean(working) && this.rules.completion === "signals"),
      notices: signals.notices,
      turnNotices: signs?.notices,
      asksPerson: signs?.asks,
      banners: signals.errors,
      humanCheck: page.humanCheck,
      stops: page.stops,
      document: page.loadedAt,
      parsed: signals.parsed,
      receiving: requests.some(({ kind, endedAt, bytes }) => kind === "http" && !endedAt && bytes > 0),
      elsewhere: page.transcript !== this.transcript || page.signedOut || page.unreachable !== undefined,
    };
  }

  get workedInFrame(): boolean {
    return this.framesWereBusy;
  }

  /** A frame reports nothing by itself. Resolves to whether its progress has begun or ended since the last look. */
  async lookInFrames(signal: AbortSignal): Promise<boolean> {
    const { pane, signals } = this.page;
    const before = this.framesBusy;
    this.framesBusy = await framesShowProgress(pane, signals.lastTurn?.frames ?? [], signal);
    this.framesWereBusy ||= this.framesBusy;
    return this.framesBusy !== before;
  }

  streamFacts(prompt: string, reply: readonly Turn[]): StreamFacts {
    const texts = reply.map(({ content }) => textOf(content.blocks));
    const hasArtifacts = reply.some(({ content }) => content.blocks.some(({ type }) => type !== "text"));
    return {
      ...this.stream.facts(this.page.pane.requests.since(this.since), prompt, { texts, hasArtifacts }),
      earlierAnswered: this.earlier.some(({ receivedAt = 0 }) => receivedAt >= this.since),
    };
  }

  /** Notes how the stream of a whole reply ended, as what to expect of this site. */
  rememberEnding(): void {
    this.stream.rememberEnding();
  }

  /** The transcript's turns behind some facts. */
  turnsOf(facts: readonly TurnFacts[]): Turn[] {
    const keys = new Set(facts.map(({ key }) => key));
    return this.freshTurns().turns.filter(({ key }) => keys.has(key));
  }

  private freshTurns() {
    const { turns } = this.transcript;
    if (this.fresh?.of !== turns) {
      this.fresh = {
        of: turns,
        turns: turns.slice(turns.findLastIndex((turn) => this.before.has(turn)) + 1),
        showsPrompts: turns.some(({ role }) => role === "user"),
      };
    }
    return this.fresh;
  }
}
