import { gist } from "../../../shared/gist";
import { wordingOf } from "../../../shared/markdown/wording";
import type { PageRequest } from "../../panes/requests";
import type { StreamFacts } from "../facts";
import { timings } from "../timings";
import { relayed } from "./outcome";
import type { Assembly } from "./run";
import type { Sign } from "./signs";
import type { Source } from "./source";

/** A server's answer to telemetry is no longer than this. */
const acknowledgementBytes = 64;

export const failed = ({ status = 0, failure }: PageRequest) => status >= 400 || failure !== undefined;
export const isOpen = ({ endedAt, unread }: PageRequest) => !endedAt || Boolean(unread);

const known = new WeakMap<PageRequest, { sent: string; prompt: string; carries: boolean }>();

function readable(text: string): string {
  const decoded = text
    .replace(/(?:%[\da-f]{2})+/gi, (escaped) => Buffer.from(escaped.replaceAll("%", ""), "hex").toString())
    .replace(/\\+u([\da-f]{4})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    .replace(/\\+[nrt]/g, " ");
  return gist(decoded);
}

/** Whether the prompt went out in a request or over a socket, in whatever escapes. */
export function carriesPrompt(request: PageRequest, prompt: string): boolean {
  const { sent } = request;
  const before = known.get(request);
  if (before?.sent === sent && before.prompt === prompt) return before.carries;
  const [letters, body] = [readable(prompt), readable(sent)];
  const carries = letters !== "" && [letters.slice(0, 40), letters.slice(-40)].some((end) => body.includes(end));
  known.set(request, { sent, prompt, carries });
  return carries;
}

/** Whether the prompt may be on its way, or have been taken. */
export function isSending(requests: readonly PageRequest[], carriers: readonly PageRequest[], sentAt: number): boolean {
  const isAnswered = (request: PageRequest) => !failed(request) && request.bytes > acknowledgementBytes;
  return (
    carriers.some((request) => request.kind === "socket" || !request.endedAt || isAnswered(request)) ||
    requests.some(({ hasBody, startedAt, endedAt }) => hasBody && !endedAt && startedAt < sentAt + timings.sendRequest)
  );
}

/** `said` is the message in the body of an HTTP error. */
export function failureOf({ status = 0, failure }: PageRequest, said?: string): StreamFacts["failure"] {
  const words = failure ?? `HTTP ${status}${said ? `: ${said}` : ""}`;
  return { status: status >= 400 ? status : undefined, words };
}

/** What the requests that carried the prompt say, while no stream has the page's text. `page` is that text's wording. */
export function standInFacts(carriers: readonly PageRequest[], sources: readonly Source[], page: string): StreamFacts {
  const fault = sources.map((source) => faultIn(source, carriers, page)).find((sign) => sign !== undefined);
  if (fault) return { open: false, endedAt: fault.at, failure: relayed(fault) };
  const standIns = carriers.filter(({ kind }) => kind === "http");
  if (standIns.length === 0 || standIns.some(isOpen)) return { open: standIns.length > 0 };

  const endedAt = Math.max(...standIns.map((request) => request.endedAt ?? 0));
  const last = standIns.findLast((request) => failed(request) && !wasRetried(request, carriers));
  const error = last && sources.find(({ requests }) => requests.has(last))?.signs.find((sign) => sign.kind === "error");
  // If every request with the prompt has failed, the page's text is an error message. Saving the chat may still succeed.
  const showsError = carriers.every(failed) || (error && isQuoted(error, page));
  return { open: false, endedAt, failure: last && showsError ? failureOf(last, error?.words) : undefined };
}

/** The latest event in which the site said that it would retry our prompt. */
export function retryOf(
  carriers: readonly PageRequest[],
  sources: readonly Source[],
  page: string,
): StreamFacts["retry"] {
  const isOurs = (source: Source, { ids: { conversation } }: Sign) =>
    conversation === undefined
      ? carriers.some((request) => source.requests.has(request))
      : carriers.some(({ path, sent }) => path.includes(conversation) || sent.includes(conversation));
  const sign = sources
    .flatMap((source) => source.signs.filter((each) => each.kind === "retry" && isOurs(source, each)))
    .at(-1);
  if (sign?.kind !== "retry") return undefined;
  const isShown = ({ wording }: Assembly) => wording !== "" && page.startsWith(wording.slice(0, 20));
  const afterText = sources
    .flatMap(({ runs }) => runs)
    .some((run) => run.pieces > 1 && run.first.order < sign.order && run.assemblies.some(isShown));
  return { status: sign.status, words: sign.words, afterText };
}

const isQuoted = (sign: Sign, page: string) => sign.kind === "error" && page.includes(wordingOf(sign.words));

function wasRetried(request: PageRequest, carriers: readonly PageRequest[]): boolean {
  const later = carriers.slice(carriers.indexOf(request) + 1);
  return request.kind === "http" && later.some(({ path }) => path === request.path);
}

/** An error or a length limit that was a source's last event about our prompt. */
function faultIn(source: Source, carriers: readonly PageRequest[], page: string): Sign | undefined {
  const carrier = carriers.find((request) => source.requests.has(request));
  if (carrier && (failed(carrier) || wasRetried(carrier, carriers))) return undefined;
  const isOurs = (sign: Sign) => {
    const { conversation } = sign.ids;
    if (carrier?.kind === "http")
      return source.isStream || isQuoted(sign, page) || (page === "" && carriers.length === 1);
    if (!source.isStream) return false;
    if (conversation === undefined) return isQuoted(sign, page) || (page === "" && carrier !== undefined);
    return isQuoted(sign, page) || carriers.some(({ path, sent }) => `${path} ${sent}`.includes(conversation));
  };
  const fault = source.signs.findLast((sign) => (sign.kind === "error" || sign.kind === "limit") && isOurs(sign));
  const outlived = source.runs.some(({ last, pieces }) => pieces > 2 && last.order > (fault?.order ?? 0));
  return outlived ? undefined : fault;
}
