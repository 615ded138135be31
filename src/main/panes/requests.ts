import { Emitter } from "../../node/emitter";
import type { CdpSession } from "./host";

/** A fetch, XHR or event stream of the page's, or all of its WebSocket traffic. */
export interface PageRequest {
  kind: "http" | "socket";
  startedAt: number;
  /** The address without its query. */
  path: string;
  /** The address and the start of the body. */
  sent: string;
  /** The end of what has come back, while someone is listening. */
  received: string;
  hasBody: boolean;
  /** The size of what has come back, and when the latest of it did. */
  bytes: number;
  receivedAt?: number;
  status?: number;
  endedAt?: number;
  /** The network's error. A request that the page cancelled has none. */
  failure?: string;
}

const keptCharacters = 128 * 1024;
const keptEndedMs = 10_000;

/** The page's own requests, watched from outside it. Nothing is changed, repeated or stored. */
export class Requests {
  /** A request has ended. */
  readonly ended = new Emitter<PageRequest>();
  private readonly all = new Map<string, PageRequest>();
  private readonly scripts = new Set<string>();
  private scriptEndedAt = 0;
  private listeners = 0;

  constructor(private readonly session: CdpSession) {
    session.on("Network.requestWillBeSent", ({ requestId, type, request }) => {
      if (type === "Script") this.scripts.add(requestId);
      if (type !== "Fetch" && type !== "XHR" && type !== "EventSource") return;
      this.prune();
      const sent = `${request.url.replace(/^[^?]*/, "")} ${request.postData?.slice(-keptCharacters) ?? ""}`;
      this.all.set(requestId, {
        kind: "http",
        path: request.url.replace(/\?.*/, ""),
        startedAt: Date.now(),
        sent,
        hasBody: Boolean(request.hasPostData),
        bytes: 0,
        received: "",
      });
    });
    session.on("Network.responseReceived", ({ requestId, response }) => {
      const request = this.all.get(requestId);
      if (!request) return;
      request.status = response.status;
      if (this.listeners > 0) this.follow(requestId, request);
    });
    session.on("Network.dataReceived", ({ requestId, data, dataLength }) => {
      const request = this.all.get(requestId);
      if (request) Object.assign(request, { bytes: request.bytes + dataLength, receivedAt: Date.now() });
      if (data) this.append(requestId, Buffer.from(data, "base64").toString());
    });
    session.on("Network.webSocketFrameSent", ({ response }) => {
      const socket = this.socket();
      if (socket) socket.sent = (socket.sent + response.payloadData).slice(-keptCharacters);
    });
    session.on(
      "Network.webSocketFrameReceived",
      ({ response }) => this.socket() && this.append("socket", response.payloadData),
    );
    session.on("Network.loadingFinished", ({ requestId }) => this.end(requestId));
    session.on("Network.loadingFailed", ({ requestId, canceled, errorText }) =>
      this.end(requestId, canceled ? undefined : errorText),
    );
  }

  since(time: number): PageRequest[] {
    return [...this.all.values()].filter(({ startedAt }) => startedAt >= time);
  }

  /** Whether the page has been loading data or scripts within the last `ms`. */
  activeWithin(ms: number): boolean {
    const recent = (time: number) => Date.now() - time < ms;
    return (
      this.scripts.size > 0 ||
      recent(this.scriptEndedAt) ||
      this.since(0).some(({ endedAt }) => !endedAt || recent(endedAt))
    );
  }

  /** Keeps what comes back for requests that began after `time`, until the returned function is called. */
  listen(time: number): () => void {
    // A site that makes requests only during exchanges would otherwise never have its old ones dropped.
    this.prune(time);
    this.listeners++;
    for (const [id, request] of this.all)
      if (request.startedAt >= time && request.status && !request.endedAt) this.follow(id, request);
    return () => {
      if (--this.listeners > 0) return;
      this.all.delete("socket");
      for (const request of this.all.values()) request.received = "";
    };
  }

  /** The document has gone, and its requests with it. */
  clear(): void {
    this.all.clear();
    this.scripts.clear();
  }

  /** All of the page's WebSocket traffic counts as one request, while someone is listening. */
  private socket(): PageRequest | undefined {
    if (this.listeners > 0 && !this.all.has("socket")) {
      const nothing = { path: "", sent: "", received: "", hasBody: false, bytes: 0 };
      this.all.set("socket", { kind: "socket", startedAt: Date.now(), ...nothing });
    }
    return this.all.get("socket");
  }

  private follow(requestId: string, request: PageRequest): void {
    const prepend = (text: string) => (request.received = (text + request.received).slice(-keptCharacters));
    this.session.send("Network.streamResourceContent", { requestId }).then(
      ({ bufferedData }) => prepend(Buffer.from(bufferedData, "base64").toString()),
      // It has ended already, so it can't hold anything open.
      () => {},
    );
  }

  private append(requestId: string, text: string): void {
    const request = this.all.get(requestId);
    if (!request || this.listeners === 0) return;
    request.received += text;
    if (request.received.length > keptCharacters * 2) request.received = request.received.slice(-keptCharacters);
  }

  private end(requestId: string, failure?: string): void {
    if (this.scripts.delete(requestId)) this.scriptEndedAt = Date.now();
    const request = this.all.get(requestId);
    if (!request) return;
    Object.assign(request, { endedAt: Date.now(), failure });
    this.ended.emit(request);
  }

  private prune(startedBefore = Infinity): void {
    if (this.listeners > 0 && this.all.size < 2000) return;
    for (const [id, { startedAt, endedAt }] of this.all)
      if (startedAt < startedBefore && endedAt && Date.now() - endedAt > keptEndedMs) this.all.delete(id);
  }
}
