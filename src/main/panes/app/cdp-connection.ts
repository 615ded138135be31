import { EventEmitter, once } from "node:events";
import type { Readable, Writable } from "node:stream";
import { z } from "zod";
import { abortable } from "../../../node/deadline";
import { LineReader } from "../../../node/line-reader";
import type { CdpSession } from "../host";
import { PageChanged } from "../injected-script";

const messageSchema = z.object({
  id: z.number().optional(),
  sessionId: z.string().optional(),
  method: z.string().optional(),
  params: z.unknown().optional(),
  result: z.unknown().optional(),
  error: z.object({ code: z.number(), message: z.string() }).optional(),
});
type Message = z.infer<typeof messageSchema>;

interface Command {
  method: string;
  sessionId?: string;
  answer: PromiseWithResolvers<unknown>;
}

/** Chromium's own limit on one message. */
const largestMessage = 256 * 2 ** 20;
const sessionNotFound = -32001;

/** The DevTools protocol to a whole app. Each of its pages and out-of-process frames is a session on it. */
export class CdpConnection {
  private readonly ended = new AbortController();
  /** Aborts when either side has hung up. */
  readonly closed = this.ended.signal;
  private readonly events = new EventEmitter().setMaxListeners(0);
  private readonly commands = new Map<number, Command>();
  private lastId = 0;
  readonly root = this.session(() => undefined);

  private constructor(private readonly transport: { send(text: string): void; close(): void }) {
    this.root.on("Target.detachedFromTarget", ({ sessionId }) => this.abandon(sessionId));
  }

  /** Over the two pipes of `--remote-debugging-pipe`, where a NUL ends each message. */
  static overPipes(toApp: Writable, fromApp: Readable): CdpConnection {
    const connection = new CdpConnection({
      send: (text) => toApp.write(`${text}\0`),
      close: () => [toApp, fromApp].forEach((pipe) => pipe.destroy()),
    });
    const close = () => connection.close();
    const reader = new LineReader(largestMessage, { line: (text) => connection.receive(text), overflow: close }, 0);
    fromApp.on("data", (chunk: Buffer) => reader.push(chunk));
    for (const pipe of [toApp, fromApp]) pipe.on("error", close).on("close", close);
    return connection;
  }

  static async overWebSocket(url: string, signal: AbortSignal): Promise<CdpConnection> {
    const { WebSocket } = await import("ws");
    const socket = new WebSocket(url, { maxPayload: largestMessage, perMessageDeflate: false });
    const connection = new CdpConnection({ send: (text) => socket.send(text), close: () => socket.terminate() });
    const close = () => connection.close();
    socket.on("message", (data: Buffer) => connection.receive(data.toString()));
    socket.on("error", close).on("close", close);
    await abortable(once(socket, "open"), signal).catch((error: unknown) => {
      close();
      throw error;
    });
    return connection;
  }

  /** The session whose id `current` gives at each moment, so that its listeners can follow it to another page. */
  session(current: () => string | undefined): CdpSession {
    return {
      send: (method, ...[params]) => this.send(method, params, current()) as Promise<never>,
      on: (event, listener) => {
        const hear = ({ sessionId, params }: Message) => sessionId === current() && listener(params as never);
        this.events.on(event, hear);
        return () => this.events.off(event, hear);
      },
    };
  }

  close(): void {
    if (this.closed.aborted) return;
    this.ended.abort(new Error("the app has closed its debugging connection"));
    this.transport.close();
    this.abandon();
  }

  private async send(method: string, params: unknown, sessionId: string | undefined): Promise<unknown> {
    this.closed.throwIfAborted();
    const [id, answer] = [++this.lastId, Promise.withResolvers<unknown>()];
    this.commands.set(id, { method, sessionId, answer });
    this.transport.send(JSON.stringify({ id, method, params, sessionId }));
    return answer.promise;
  }

  private receive(text: string): void {
    let message: Message;
    try {
      message = messageSchema.parse(JSON.parse(text));
    } catch {
      // Whatever is at the other end doesn't speak the protocol.
      return this.close();
    }
    const { id, method, result, error } = message;
    if (id === undefined) {
      // An event's name has its domain in it. EventEmitter would throw for one that is only called "error".
      if (method?.includes(".")) this.events.emit(method, message);
      return;
    }
    const command = this.commands.get(id);
    this.commands.delete(id);
    if (!command) return;
    if (!error) command.answer.resolve(result);
    else if (error.code === sessionNotFound) command.answer.reject(new PageChanged());
    else command.answer.reject(new Error(error.message));
  }

  /** Chromium never answers the commands of a session that has gone. Without an id, this means every session. */
  private abandon(sessionId?: string): void {
    for (const [id, command] of this.commands) {
      if (sessionId !== undefined && command.sessionId !== sessionId) continue;
      this.commands.delete(id);
      // A click or a key that closes its own window has worked.
      if (command.method.startsWith("Input.")) command.answer.resolve({});
      else command.answer.reject(new PageChanged());
    }
  }
}
