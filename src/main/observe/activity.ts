import type { PageActivity } from "../../shared/streams";
import type { CdpSession } from "../panes/host";
import { retryIfPageChanged } from "../panes/page-changed";
import type { Pane } from "../panes/pane";
import { withoutUrlSecrets } from "../targets/log";
import { withoutPasswords } from "./console";
import { observeTimings } from "./timings";

type Request = Omit<Extract<PageActivity, { type: "request" }>, "target">;

const longestUrl = 500;

/** The query of an address that has no scheme: anything after `/path?`, and `?name=…` or `#name=…` wherever it stands. */
const relativeQuery = /\?(?<=(?:^|[\s"'(])\/[^\s?"']*\?)[^\s"']+|[?#][\w%.[\]-]+=[^\s"']*/g;

/** An address without its credentials, query, fragment or token-like segments. */
export function harmlessUrl(address: string): string {
  const url = URL.parse(address);
  if (!url || !address.startsWith(`${url.protocol}//`)) return `${url?.protocol ?? ""}…`;
  const path = withoutUrlSecrets(`http://host${url.pathname.replaceAll("'", "%27")}`).slice("http://host".length);
  return `${url.protocol}//${url.host}${path}${url.search && "?…"}`.slice(0, longestUrl);
}

/** Reports each request of a page when it has ended, and each WebSocket when it has opened. Returns how to stop. */
export function watchRequests(session: CdpSession, report: (request: Request) => void): () => void {
  const open = new Map<string, Pick<Request, "method" | "url" | "resource" | "status"> & { startedAt: number }>();
  const begin = (id: string, method: string, url: string, resource: string) =>
    open.set(id, { method, url: harmlessUrl(url), resource: resource.toLowerCase(), startedAt: Date.now() });
  const end = (id: string, outcome: Pick<Request, "status" | "bytes" | "failure">) => {
    const found = open.get(id);
    if (!found) return;
    open.delete(id);
    const { startedAt, ...request } = found;
    const time = new Date(startedAt).toISOString();
    report({ type: "request", time, ...request, ...outcome, duration_ms: Date.now() - startedAt });
  };
  const listeners = [
    session.on("Network.requestWillBeSent", ({ requestId, request, type = "Other", redirectResponse }) => {
      if (redirectResponse) end(requestId, { status: redirectResponse.status });
      begin(requestId, request.method, request.url, type);
    }),
    session.on("Network.responseReceived", ({ requestId, response }) => {
      const request = open.get(requestId);
      if (request) request.status = response.status;
    }),
    session.on("Network.loadingFinished", ({ requestId, encodedDataLength: bytes }) => end(requestId, { bytes })),
    session.on("Network.loadingFailed", ({ requestId, errorText }) => end(requestId, { failure: errorText })),
    session.on("Network.webSocketCreated", ({ requestId, url }) => begin(requestId, "GET", url, "WebSocket")),
    session.on("Network.webSocketHandshakeResponseReceived", ({ requestId, response: { status } }) =>
      end(requestId, { status }),
    ),
    session.on("Network.webSocketClosed", ({ requestId }) => end(requestId, { failure: "closed before it opened" })),
  ];
  return () => listeners.forEach((remove) => remove());
}

/** A console message as a subscriber may see it. If the page can't say which passwords it holds, the text is withheld. */
export async function harmlessTexts(pane: Pane, texts: string[], signal: AbortSignal): Promise<string[]> {
  const until = AbortSignal.any([signal, AbortSignal.timeout(observeTimings.masking)]);
  const masked = await retryIfPageChanged(until, () => withoutPasswords(pane, texts, until)).catch(() =>
    texts.map(() => "[withheld]"),
  );
  return masked.map((text) => withoutUrlSecrets(text.replace(relativeQuery, "?…")));
}
