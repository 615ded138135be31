import { eventually } from "../../../node/deadline";
import { BridgeError, toBridgeError } from "../../../shared/errors";
import { methods, type Params } from "../../../shared/methods";
import { failureIn, type TracedCall } from "./read-trace";
import type { RunEnvironment } from "./run-environment";
import { targetsNamed } from "./step-targets";

type Sight = NonNullable<TracedCall["snapshot"]>;

const settleMs = 1500;
const shownLines = 5;

/** Without what differs on every visit: refs, the focus, and ids in addresses. */
function steady(line: string): string {
  return line
    .replace(/^(\s*[\w-]+(?: "(?:[^"\\]|\\.)*")?) \[[^\]]+\]([^"]*)/, (_, name: string, states: string) =>
      name.concat(states.replace(" focused", "")),
    )
    .replace(/(?<=\/)(?=[\w-]*\d)[\w-]{8,}/g, "…")
    .trim();
}

function surplus(lines: string[], others: string[]): string[] {
  const counts = new Map<string, number>();
  for (const line of others) counts.set(line, (counts.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const count = counts.get(line) ?? 0;
    counts.set(line, count - 1);
    return count <= 0;
  });
}

/** The site's own address is left out, since a trace may be replayed on another target. */
function linesOf({ url, snapshot }: Sight): string[] {
  const site = /^\w+:\/\/[^/]+/.exec(url)?.[0];
  return (site ? snapshot.replaceAll(site, "") : snapshot).split("\n").map(steady).filter(Boolean);
}

function differencesBetween(recorded: Sight, now: Sight): string[] {
  const [before, after] = [linesOf(recorded), linesOf(now)];
  return [...surplus(before, after).map((line) => `- ${line}`), ...surplus(after, before).map((line) => `+ ${line}`)];
}

/** One replay of a trace. */
export class Replay {
  /** A difference is reported where it first shows, not again at each later call. */
  private readonly known = new Set<string>();

  constructor(
    private readonly environment: RunEnvironment,
    private readonly target: string | undefined,
  ) {}

  /** Makes the call again, and returns how the outcome differs. It throws if a call that had worked now fails. */
  async perform(call: TracedCall): Promise<string | undefined> {
    const error = await this.repeat(call).then(failureIn, (thrown) => toBridgeError(thrown).toJSON());
    if (error && (!call.error || this.environment.call.signal.aborted)) throw BridgeError.from(error);
    if (this.environment.call.dryRun) return undefined;
    if (error?.code !== call.error?.code)
      return `${call.method} had failed with ${call.error?.code}, and now ${error ? `gives ${error.code}` : "works"}.`;
    return this.compare(call);
  }

  private async repeat({ method, params, target: given }: TracedCall): Promise<unknown> {
    const { environment } = this;
    if (method === "open" || method === "load") {
      const url = params.conversation ?? params.url;
      return environment.open(given, typeof url === "string" ? url : undefined);
    }
    if (method === "ask") {
      const ask = params as Params<"ask">;
      const targets = !this.target && ask.targets?.length ? ask.targets : given ? [given] : [];
      const shared = ask.session === undefined && !ask.background;
      const names = !shared ? [] : targets.length > 0 ? targetsNamed(targets) : [environment.use(undefined)];
      await environment.beforeAsking(names);
      return environment.dispatch("ask", { ...ask, targets, stream: false });
    }
    // Closing the target would end the other workers' flows too.
    if (method === "close" && environment.settings.background) return undefined;
    const target = await environment.open(given);
    // Dispatch runs reading methods even in a dry run, where they would fail because no pane was opened.
    if (environment.call.dryRun && methods[method].effect === "read") return undefined;
    return environment.dispatch(method, { ...params, target });
  }

  private async compare({ method, snapshot: recorded, target }: TracedCall): Promise<string | undefined> {
    // `load` returns before there is a page to record.
    if (!recorded || method === "load") return undefined;
    let fresh: string[] = [];
    await eventually(settleMs, this.environment.call.signal, async () => {
      const now = await this.environment.dispatch("observe", { target: target ?? recorded.target }, { untraced: true });
      fresh = differencesBetween(recorded, now).filter((line) => !this.known.has(line));
      return fresh.length === 0;
    });
    if (fresh.length === 0) return undefined;
    for (const line of fresh) this.known.add(line);
    const shown = ["-", "+"].flatMap((sign) => fresh.filter((line) => line.startsWith(sign)).slice(0, shownLines));
    const more = fresh.length > shown.length ? [`and ${fresh.length - shown.length} more`] : [];
    const heading = `After ${method}, the page differs from the recording (- then, + now):`;
    return [heading, ...shown.map((line) => line.slice(0, 160)), ...more].join("\n  ");
  }
}
