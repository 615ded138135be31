import { StringDecoder } from "node:string_decoder";
import { Emitter } from "../../node/emitter";
import type { CdpSession } from "./host";
import { paneTimings } from "./timings";

/** A fetch, XHR or event stream of the page's, or one of its WebSockets from when it is first used while someone listens. */
export interface PageRequest {
  kind: "http" | "socket";
  startedAt: number;
  /** The address without its query. */
  path: string;
  /** The query and the end of the body, or the end of a socket's frames. */
  sent: string;
  hasBody: boolean;
  /** The size of what has come back, and when the latest of it did. */
  bytes: number;
  receivedAt?: number;
  status?: number;
  endedAt?: number;
  /** The network's error. A request that the page cancelled has none. */
  failure?: string;
  /** A socket that was open already when the listening began. */
  standing?: boolean;
  /** Some of what has come back is still to be passed on to the listeners. */
  unread?: boolean;
}

/** Something that has come back: any piece of a response's body, or one whole message of a socket or an `EventSource`. */
export interface Received {
  request: PageRequest;
  text: string;
  message?: { name: string };
}

/** A body that is being passed on. Chunks are held until what came before them has been fetched. */
interface Body {
  decoder: StringDecoder;
  held?: Buffer[];
}

const keptCharacters = 128 * 1024;
const neverText = /^(?:image|audio|video|font)\/|^application\/(?:pdf|zip|wasm)$/;
const textFrame = 1;

/** The page's own requests, watched from outside it. Nothing is changed, repeated or stored. */
export class Requests {
  /** A request has ended. */
  readonly ended = new Emitter<PageRequest>();
  /** Emits only while someone is listening. */
  readonly received = new Emitter<Received>();
  private readonly bodies = new Map<string, Body>();
  /** Files, and `EventSource`s, whose messages are reported by themselves. */
  private readonly unfollowed = new WeakSet<PageRequest>();
  private readonly newSockets = new Set<string>();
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
      const made: PageRequest = {
        kind: "http",
        path: request.url.replace(/\?.*/, ""),
        startedAt: Date.now(),
        sent,
        hasBody: Boolean(request.hasPostData),
        bytes: 0,
      };
      this.all.set(requestId, made);
      if (type === "EventSource") this.unfollowed.add(made);
    });
    session.on("Network.responseReceived", ({ requestId, response }) => {
      const request = this.all.get(requestId);
      if (!request) return;
      request.status = response.status;
      if (neverText.test(response.mimeType)) this.unfollowed.add(request);
      if (this.listeners > 0) void this.follow(requestId, request, true);
    });
    session.on("Network.dataReceived", ({ requestId, data, dataLength }) => {
      const request = this.all.get(requestId);
      if (request) Object.assign(request, { bytes: request.bytes + dataLength, receivedAt: Date.now() });
      const body = this.bodies.get(requestId);
      if (!request || !body || !data) return;
      const chunk = Buffer.from(data, "base64");
      if (body.held) body.held.push(chunk);
      else this.received.emit({ request, text: body.decoder.write(chunk) });
    });
    session.on("Network.eventSourceMessageReceived", ({ requestId, eventName, data }) => {
      const request = this.all.get(requestId);
      if (request) this.received.emit({ request, text: data, message: { name: eventName } });
    });
    session.on("Network.webSocketCreated", ({ requestId }) => this.listeners > 0 && this.newSockets.add(requestId));
    session.on("Network.webSocketFrameSent", ({ requestId, response }) => {
      const socket = this.socket(requestId);
      if (socket) socket.sent = (socket.sent + response.payloadData).slice(-keptCharacters);
    });
    session.on("Network.webSocketFrameReceived", ({ requestId, response: { opcode, payloadData } }) => {
      const request = this.socket(requestId);
      if (!request) return;
      const text = opcode === textFrame ? payloadData : Buffer.from(payloadData, "base64").toString();
      this.received.emit({ request, text, message: { name: "" } });
    });
    session.on("Network.webSocketFrameError", ({ requestId, errorMessage }) => this.end(requestId, errorMessage));
    session.on("Network.webSocketClosed", ({ requestId }) => this.end(requestId));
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

  /**
   * Has `received` emit, until the returned function is called, the whole response to each request that began after
   * `time`, and whatever comes from now on in older ones.
   */
  listen(time: number): () => void {
    // A site that makes requests only during exchanges would otherwise never have its old ones dropped.
    this.prune(time);
    this.listeners++;
    for (const [id, request] of this.all) {
      const isNew = request.startedAt >= time;
      if (request.status && (isNew || !request.endedAt)) void this.follow(id, request, isNew);
    }
    return () => {
      if (--this.listeners > 0) return;
      for (const [id, { kind }] of this.all) if (kind === "socket") this.all.delete(id);
      this.bodies.clear();
      this.newSockets.clear();
    };
  }

  /** The document has gone, and its requests with it. */
  clear(): void {
    this.all.clear();
    this.bodies.clear();
    this.scripts.clear();
  }

  private socket(id: string): PageRequest | undefined {
    if (this.listeners > 0 && !this.all.has(id)) {
      const nothing = { path: "", sent: "", hasBody: false, bytes: 0 };
      this.all.set(id, { kind: "socket", startedAt: Date.now(), standing: !this.newSockets.has(id), ...nothing });
    }
    return this.all.get(id);
  }

  private async follow(requestId: string, request: PageRequest, fromStart: boolean): Promise<void> {
    if (this.bodies.has(requestId) || this.unfollowed.has(request)) return;
    const body: Body = { decoder: new StringDecoder(), held: [] };
    this.bodies.set(requestId, body);
    request.unread = true;
    const start = await this.bodySoFar(requestId);
    const chunks = [...(fromStart ? [start] : []), ...(body.held ?? [])];
    body.held = undefined;
    request.unread = false;
    if (this.bodies.get(requestId) !== body) return;
    this.received.emit({ request, text: body.decoder.write(Buffer.concat(chunks)) });
  }

  /** Also has Chromium report the rest as it comes. It refuses that for a response that has ended, but has its body. */
  private async bodySoFar(requestId: string): Promise<Buffer> {
    try {
      const { bufferedData } = await this.session.send("Network.streamResourceContent", { requestId });
      return Buffer.from(bufferedData, "base64");
    } catch {
      return this.session.send("Network.getResponseBody", { requestId }).then(
        ({ body, base64Encoded }) => Buffer.from(body, base64Encoded ? "base64" : "utf8"),
        () => Buffer.alloc(0),
      );
    }
  }

  private end(requestId: string, failure?: string): void {
    if (this.scripts.delete(requestId)) this.scriptEndedAt = Date.now();
    const request = this.all.get(requestId);
    if (!request || request.endedAt) return;
    Object.assign(request, { endedAt: Date.now(), failure });
    this.ended.emit(request);
  }

  private prune(startedBefore = Infinity): void {
    if (this.listeners > 0 && this.all.size < 2000) return;
    for (const [id, { startedAt, endedAt }] of this.all)
      if (startedAt < startedBefore && endedAt && Date.now() - endedAt > paneTimings.endedRequest) this.all.delete(id);
  }
}
