import { statSync } from "node:fs";
import type { FlowOffer } from "../../../shared/methods/library";
import { documentsOf } from "../../observe/documents";
import { findAll } from "../../observe/query";
import type { Chat } from "../../sessions/chat";
import type { OpenTargets } from "../../sessions/open-targets";
import { logError } from "../../targets/error-log";
import { targetName } from "../../targets/target-name";
import type { Trigger } from "../flows/flow-schema";
import type { FlowLibrary } from "../library/flow-library";
import { outlineOf } from "../library/outline";
import { fitsAddress } from "./address-pattern";
import type { Consents } from "./consents";

const timings = {
  /** A page doesn't report when an arbitrary element appears, so it is asked this often while its address fits. */
  lookMs: 1500,
  /** A page that takes longer to answer is busy, and what was last seen of it still counts. */
  answerMs: 3000,
  /** A flow that brings its own trigger back, as by signing in with a wrong password, is only offered for this long. */
  restMs: 60_000,
};

interface Triggered {
  name: string;
  version: string;
  target?: string;
  trigger: Trigger;
  selfContained: boolean;
}

export interface TriggerParts {
  library: FlowLibrary;
  consents: Consents;
  targets: Pick<OpenTargets, "all">;
  offered: (offers: FlowOffer[]) => void;
  /** Runs the flow in the target's pane, and reports its own failure. */
  run: (offer: FlowOffer) => Promise<void>;
}

const keyOf = ({ flow, version, target }: Pick<FlowOffer, "flow" | "version" | "target">) =>
  JSON.stringify([flow, version, target]);

/** Offers the saved flows whose trigger fits a pane, and runs those that the person has allowed, once an arrival. */
export class Triggers {
  private readonly read = new Map<string, { stamp: string; flow?: Triggered }>();
  private shown: FlowOffer[] = [];
  /** The triggers that fitted at the last look. */
  private fitting = new Set<string>();
  /** Those that have run since they began to fit. */
  private readonly spent = new Set<string>();
  private readonly restingUntil = new Map<string, number>();
  /** The targets in whose panes a flow is running by itself. */
  private readonly running = new Set<string>();
  private timer?: NodeJS.Timeout;
  private looking = false;
  private outdated = false;
  private stopped = false;

  constructor(private readonly parts: TriggerParts) {}

  get offers(): FlowOffer[] {
    return this.shown;
  }

  /** Call it when a pane, a flow or a consent has changed. */
  review(): void {
    this.outdated = true;
    if (this.looking || this.stopped) return;
    clearTimeout(this.timer);
    [this.looking, this.outdated] = [true, false];
    void this.look()
      .catch((error: unknown) => logError(error, "triggers"))
      .then((keepLooking) => {
        this.looking = false;
        if (this.outdated) this.review();
        else if (keepLooking) this.timer = setTimeout(() => this.review(), timings.lookMs);
      });
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.timer);
  }

  /** Returns whether anything could change without an event. */
  private async look(): Promise<boolean> {
    const flows = this.flows();
    const fitting = new Set<string>();
    const offers: FlowOffer[] = [];
    let keepLooking = false;
    for (const { chat } of this.parts.targets.all) {
      const { name: target, url } = chat.info;
      for (const { name: flow, version, trigger, ...own } of flows) {
        if ((own.target ?? target) !== target || (trigger.url && !fitsAddress(trigger.url, url))) continue;
        keepLooking = true;
        const key = keyOf({ flow, version, target });
        const fits = await shows(chat, trigger.element).catch(() => this.fitting.has(key));
        if (!fits) continue;
        fitting.add(key);
        const address = URL.parse(url);
        const origin = `${address?.protocol}//${address?.host}`;
        const offer = { flow, version, target, origin, self_contained: own.selfContained };
        if (chat.info.url === url && this.settle(offer, chat) === "offer") offers.push(offer);
      }
    }
    for (const key of this.spent) if (!fitting.has(key)) this.spent.delete(key);
    this.fitting = fitting;
    if (JSON.stringify(offers) !== JSON.stringify(this.shown)) this.parts.offered((this.shown = offers));
    return keepLooking;
  }

  /** Decides about a flow whose trigger fits, and starts it if it is to run by itself now. */
  private settle(offer: FlowOffer, chat: Chat): "offer" | "nothing" {
    const { target } = offer;
    const key = keyOf(offer);
    if (this.running.has(target) || this.spent.has(key) || this.stopped) return "nothing";
    const rests = Date.now() < (this.restingUntil.get(key) ?? 0);
    if (rests || !offer.self_contained || !this.parts.consents.has(offer)) return "offer";
    if (chat.busy) return "nothing";
    this.running.add(target);
    void this.parts.run(offer).finally(() => {
      this.running.delete(target);
      this.spent.add(key);
      this.restingUntil.set(key, Date.now() + timings.restMs);
      this.review();
    });
    return "nothing";
  }

  /** The sound flows that have a trigger. A file is parsed again only when it has changed. */
  private flows(): Triggered[] {
    const { library } = this.parts;
    return library.names().flatMap((name) => {
      const { mtimeMs, size } = statSync(library.path(name));
      const stamp = `${mtimeMs} ${size}`;
      if (this.read.get(name)?.stamp !== stamp) this.read.set(name, { stamp, flow: triggeredFlow(library, name) });
      return this.read.get(name)?.flow ?? [];
    });
  }
}

function triggeredFlow(library: FlowLibrary, name: string): Triggered | undefined {
  try {
    const { text, version } = library.read(name);
    const { flow, inputs } = outlineOf(text, library.path(name), () => {});
    const target = flow?.target && targetName(flow.target);
    return flow?.trigger && { name, version, target, trigger: flow.trigger, selfContained: inputs.length === 0 };
  } catch {
    // The Flows view shows why a file can't be read.
    return undefined;
  }
}

/** A sign-in page that is left to the person is never looked into. It throws if the page doesn't answer. */
async function shows({ page }: Chat, element: Trigger["element"]): Promise<boolean> {
  if (!element) return true;
  if (page.unattended) return false;
  const signal = AbortSignal.timeout(timings.answerMs);
  const found = await findAll(await documentsOf(page.pane.outer, signal), element, signal);
  // An element that is given by its words alone may have them as its name or as its text.
  const byWords = element.name !== undefined && element.name === element.text;
  return found.some(({ element: { states }, partial }) => (byWords || !partial) && !states?.includes("hidden"));
}
