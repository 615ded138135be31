import type { EventEmitter } from "node:events";
import type { Server } from "node:http";
import { WebSocketServer } from "ws";
import { until } from "../until";

type Socket = EventEmitter & { send(text: string): void };

/** The pages that have the site open. Each keeps a WebSocket, on which tests act as the person. */
export class Tabs {
  /** In the order first seen. A tab keeps its id across reloads. */
  readonly #sockets = new Map<string, Socket | undefined>();
  readonly #answers = new Map<number | string, (message: { result?: unknown; error?: string }) => void>();
  readonly #server: WebSocketServer;
  #calls = 0;

  constructor(server: Server, onDecoy: (touch: string) => void) {
    this.#server = new WebSocketServer({ server });
    this.#server.on("error", () => {});
    this.#server.on("connection", (socket, request) => {
      const id = request.url.split("=")[1];
      this.#sockets.set(id, socket);
      socket.on("error", () => {});
      socket.on("close", () => this.#sockets.get(id) === socket && this.#sockets.set(id, undefined));
      socket.on("message", (data) => {
        const message = JSON.parse((data as Buffer).toString());
        if (message.decoy) onDecoy(message.decoy);
        else this.#answers.get(message.id)?.(message);
      });
    });
  }

  get open() {
    return [...this.#sockets.values()].filter((socket) => socket !== undefined);
  }

  get ids() {
    return [...this.#sockets].flatMap(([id, socket]) => (socket ? [id] : []));
  }

  push(tab: string, event: object) {
    this.#sockets.get(tab)?.send(JSON.stringify({ event }));
  }

  acknowledged(id: string) {
    return new Promise((resolve) => this.#answers.set(id, resolve));
  }

  disconnect() {
    for (const socket of this.#server.clients) socket.terminate();
  }

  /** What a person can do and see in the `index`th open tab, or in the tab with this id. */
  person(index: number | string) {
    const act =
      <Args extends unknown[] = [], Result = void>(action: string) =>
      (...args: Args) =>
        this.#call(index, action, args) as Promise<Result>;
    return {
      /** Adds to what the composer holds. */
      type: act<[text: string]>("type"),
      /** Types `text`, if given, and presses Send. */
      send: act<[text?: string]>("send"),
      attach: act<[name: string, contents: string]>("attach"),
      stop: act("stop"),
      newChat: act("newChat"),
      /** Clicks the sidebar link with this title. */
      openConversation: act<[title: string]>("openConversation"),
      /** Rewrites the prompt at this index among the loaded turns, and sends it. */
      edit: act<[turn: number, text: string]>("edit"),
      regenerate: act("regenerate"),
      signIn: act("signIn"),
      passCheck: act("passCheck"),
      dismissBanner: act("dismissBanner"),
      scrollTo: act<[top: number]>("scrollTo"),
      /** What the page shows now. */
      sees: act<[], Sight>("sees"),
      /** The true part (a key of `shapes` in markup.ts, or null) of each element that a selector matches. */
      partsOf: act<[selector: string], (string | null)[]>("partsOf"),
      /** Runs a function in the page's own world. It can't use the test's variables; pass them as `args`. */
      evaluate: <Result>(body: (...args: never[]) => Result, ...args: unknown[]) =>
        this.#call(index, "evaluate", [String(body), args]) as Promise<Awaited<Result>>,
    };
  }

  async #call(index: number | string, action: string, args: unknown[]) {
    const socket =
      typeof index === "string"
        ? this.#sockets.get(index)
        : await until(() => this.open[index], "a page to open the site");
    if (!socket) throw new Error(`The person could not ${action}: the tab is closed`);
    const id = ++this.#calls;
    const { result, error } = await new Promise<{ result?: unknown; error?: string }>((resolve) => {
      const left = () => resolve({ error: "the page went away" });
      socket.once("close", left);
      this.#answers.set(id, (message) => {
        socket.off("close", left);
        resolve(message);
      });
      socket.send(JSON.stringify({ id, action, args }));
    });
    this.#answers.delete(id);
    if (error) throw new Error(`The person could not ${action}: ${error}`);
    return result;
  }
}

interface Sight {
  path: string;
  /** Null when there is no composer. */
  draft: string | null;
  files: string[];
  /** The text of each message that is in the DOM. */
  messages: string[];
  replying: boolean;
  model?: string;
  menuOpen: boolean;
  scrollTop: number;
  /** When each edit of the composer happened, in the page's milliseconds. */
  inputTimes: number[];
}
