import { gist } from "../../shared/gist";
import type { PageRequest } from "../panes/requests";
import type { StreamFacts } from "./facts";
import { timings } from "./timings";

/** A server's answer to telemetry is no longer than this. */
const acknowledgementBytes = 64;

function readable(text: string): string {
  const decoded = text
    .replace(/\\+u([\da-f]{4})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    .replace(/\\+[nrt]/g, " ")
    .replace(/(?:%[\da-f]{2})+/gi, (escaped) => Buffer.from(escaped.replaceAll("%", ""), "hex").toString());
  return gist(decoded);
}

/** Tokens arrive in pieces with framing between them, so the reply's letters only have to come in order. */
function holdsText(received: string, reply: string): boolean {
  const wanted = [...readable(reply.replace(/\]\([^)]*\)/g, ""))].slice(-160);
  const stream = readable(received);
  let [at, found] = [0, 0];
  for (const letter of wanted) {
    const next = stream.indexOf(letter, at);
    if (next === -1) continue;
    at = next + 1;
    found++;
  }
  return wanted.length > 0 && found >= wanted.length * 0.85;
}

/** A heartbeat says the same thing again and again, and a short reply's letters may well be in it. */
function isHeartbeat(received: string): boolean {
  const lines = received.split("\n").filter((line) => line.trim() !== "");
  return (
    lines.length > 2 &&
    new Set(lines.map((line) => line.replace(/\d+/g, ""))).size === 1 &&
    /ping|beat|alive|tick|^[:\s{}]*$/i.test(lines[0] ?? "")
  );
}

/**
 * A request feeds the reply if the reply's text came back in it. Until some request has, the one that carried the
 * prompt stands in. Telemetry and long polls do neither, and a WebSocket never holds a reply open.
 */
export function readStream(requests: PageRequest[], prompt: string, reply: string, sentAt = 0): StreamFacts {
  const start = readable(prompt).slice(0, 40);
  const end = readable(prompt).slice(-40);
  const carries = ({ sent }: PageRequest) =>
    start !== "" && [start, end].some((piece) => readable(sent).includes(piece));
  const carriers = requests.filter(carries);
  const feeders = requests.filter(
    ({ received }) => received !== "" && !isHeartbeat(received) && holdsText(received, reply),
  );
  // A few words are in almost any response, so they prove a feeder only where the prompt went.
  const proven = feeders.filter((feeder) => feeder.kind === "socket" || carries(feeder) || gist(reply).length >= 60);
  const fedUntil = Math.max(
    ...proven.map(({ startedAt, endedAt = Infinity }) => Math.max(startedAt + 1, endedAt - 50)),
  );
  // After a tool call a site may send the prompt again, and hear nothing for a long time.
  const standIns = carriers.filter(
    ({ startedAt, endedAt }) => proven.length === 0 || (!endedAt && startedAt >= fedUntil),
  );
  const relevant = requests.filter(
    (request) =>
      request.kind === "http" &&
      (standIns.includes(request) || (proven.length > 0 ? proven : feeders).includes(request)),
  );
  const failed = ({ status = 0, failure }: PageRequest) => status >= 400 || failure !== undefined;
  const isAnswered = (request: PageRequest) => !failed(request) && request.bytes > acknowledgementBytes;
  const open = relevant.some(({ endedAt }) => !endedAt);
  // With nothing proven, what shows after every carrier has failed is the site's apology.
  const last =
    proven.length > 0 ? relevant.at(-1) : carriers.every(failed) ? (carriers.at(-1) ?? relevant.at(-1)) : undefined;
  const broke = last && !open && failed(last);
  return {
    open,
    endedAt: open || relevant.length === 0 ? undefined : Math.max(...relevant.map(({ endedAt = 0 }) => endedAt)),
    failure: broke
      ? { status: (last.status ?? 0) >= 400 ? last.status : undefined, words: last.failure ?? `HTTP ${last.status}` }
      : undefined,
    vouches: !open && !broke && proven.some(({ kind }) => kind === "http"),
    sending:
      carriers.some((request) => request.kind === "socket" || !request.endedAt || isAnswered(request)) ||
      requests.some(
        ({ hasBody, startedAt, endedAt }) => hasBody && !endedAt && startedAt < sentAt + timings.sendRequest,
      ),
    endless: requests.some(({ kind }) => kind === "socket") && !proven.some(({ kind }) => kind === "http"),
  };
}
