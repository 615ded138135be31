import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { buffer, json } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { until } from "../until";
import { fullConfig } from "./config";
import { forPage, newId, seedTurns, type Conversation, type Turn } from "./conversations";
import { editorBundle } from "./editor-bundles";
import { markupFor, stylesheet } from "./markup";
import type { Reply, SiteOptions } from "./options";
import { playReply, type Exchange, type Stream } from "./play-reply";
import { Tabs } from "./tabs";

/** The bytes of `/image.png`. */
export const pixel = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

interface Prompt extends Pick<Exchange, "kind" | "model"> {
  tab: string;
  conversation?: string;
  /** The turns after this one are replaced; null replaces all. */
  after?: string | null;
  turn?: Turn;
  replyId: string;
  uploads: string[];
}

export async function startSite(options: SiteOptions = {}): Promise<Site> {
  const site = new Site(options);
  await site.online();
  return site;
}

/** A chat site on loopback whose replies, timing and markup the test sets. */
export class Site {
  /** Changes reach the page when it next loads. */
  readonly options: SiteOptions;
  readonly log: Exchange[] = [];
  /** Every request, as `METHOD /path`. */
  readonly requests: string[] = [];
  /** Every click on a decoy and every edit of one, as `click decoyShare`. */
  readonly decoyTouches: string[] = [];
  /** Newest first. A test may change them. */
  readonly conversations: Conversation[] = [];
  /** Sees each request first, and returns true if it has answered. */
  intercept?: (request: IncomingMessage, response: ServerResponse) => boolean | Promise<boolean>;
  /** Without a trailing slash. */
  url = "";

  readonly #server = createServer((request, response) => {
    this.#answer(request, response).catch(() => response.destroy());
  });
  readonly #tabs = new Tabs(this.#server, (touch) => this.decoyTouches.push(touch));
  readonly #queue: Reply[] = [];
  readonly #uploads = new Map<string, Exchange["attachments"][number]>();
  readonly #playing = new Map<string, AbortController>();
  #session = newId();

  /** The person, in the tab that was opened first. */
  readonly person = this.#tabs.person(0);

  constructor(options: SiteOptions) {
    this.options = { ...options };
  }

  get prompts() {
    return this.log.map((exchange) => exchange.text);
  }

  get openTabs() {
    return this.#tabs.open.length;
  }

  /** The open tabs. Each stays the same tab when others open and close. */
  get tabs() {
    return this.#tabs.ids.map((id) => this.#tabs.person(id));
  }

  tab(index: number) {
    return this.#tabs.person(index);
  }

  config(extra: Record<string, unknown> = {}) {
    return fullConfig(this.url, this.options, extra);
  }

  /** Queues replies, one a prompt. */
  reply(...replies: Reply[]) {
    this.#queue.push(...replies);
  }

  /** Waits until the server has the `count`th prompt. */
  received(count = 1) {
    return until(() => this.log[count - 1], `prompt ${count} to reach the site`);
  }

  /** Waits until a message in the first tab holds this text. */
  async shows(text: string) {
    const sight = () => this.person.sees().catch(() => undefined);
    await until(async () => (await sight())?.messages.some((message) => message.includes(text)), `"${text}" to show`);
  }

  /** Adds an earlier conversation. */
  seed(title: string, turns: Parameters<typeof seedTurns>[0]) {
    const conversation = { id: newId(), title, turns: seedTurns(turns) };
    this.conversations.unshift(conversation);
    return Object.assign(conversation, { url: `${this.url}/c/${conversation.id}` });
  }

  /** Ends every session. A page finds out at its next request. */
  signOut() {
    this.#session = newId();
  }

  /** Listens, on the same port as before. */
  async online() {
    await Promise.all(this.#bundledEditor().map(editorBundle));
    await once(this.#server.listen(this.url ? Number(new URL(this.url).port) : 0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /** Drops every connection and refuses new ones. */
  async close() {
    this.#tabs.disconnect();
    const closed = new Promise((resolve) => this.#server.close(resolve));
    this.#server.closeAllConnections();
    for (const playing of this.#playing.values()) playing.abort();
    await closed;
  }

  #bundledEditor() {
    return /^(prosemirror|quill|lexical|tiptap)/.exec(markupFor(this.options).editor)?.slice(1) ?? [];
  }

  async #answer(request: IncomingMessage, response: ServerResponse) {
    const { pathname: path, searchParams: query } = new URL(request.url ?? "/", this.url);
    this.requests.push(`${request.method} ${path}`);
    if (await this.intercept?.(request, response)) return;

    const send = (type: string, body: string | Buffer, status = 200, headers = {}) =>
      void response.writeHead(status, { "content-type": type, "cache-control": "no-store", ...headers }).end(body);
    const sendJson = (body: unknown, status = 200) => send("application/json", JSON.stringify(body), status);
    const setCookie = (cookie: string) => response.setHeader("set-cookie", `${cookie}; Path=/; Max-Age=31536000`);
    const hasCookie = (cookie: string) => request.headers.cookie?.includes(cookie) ?? false;
    const { options } = this;
    const signedIn = !options.signIn || hasCookie(`session=${this.#session}`);

    const [, folder, script] = /^\/(page|editors)\/([\w-]+)\.js$/.exec(path) ?? [];
    if (folder === "editors") return send("text/javascript", await editorBundle(script));
    if (folder) return send("text/javascript", readFileSync(join(import.meta.dirname, "page", `${script}.js`)));
    if (path === "/api/sign-in" || path === "/popup") setCookie(`session=${this.#session}`);
    if (path === "/api/pass") setCookie("passed=1");
    if (path === "/popup") return send("text/html", '<script type="module" src="/page/popup.js"></script>');
    if (["/api/sign-in", "/api/pass", "/api/telemetry"].includes(path)) return sendJson({});
    if (path === "/api/poll") return response.writeHead(200, { "content-type": "text/plain" }).flushHeaders();

    if (path === "/" || path.startsWith("/c/")) {
      await setTimeout(options.loadMs ?? 0);
      const challenged = Boolean(options.humanCheck) && !hasCookie("passed=1");
      const page = this.#page({ signedIn, challenged });
      return challenged ? send(html, page, 403, { "cf-mitigated": "challenge" }) : send(html, page);
    }
    if (!signedIn) return sendJson({}, 401);
    if (path === "/image.png") return send("image/png", pixel);
    if (path === "/api/conversations") return sendJson(this.conversations.map(({ id, title }) => ({ id, title })));

    if (path === "/api/conversation") {
      const { title, turns } = this.conversations.find(({ id }) => id === query.get("id")) ?? {};
      if (!turns) return sendJson({}, 404);
      if (query.has("before") && options.lazy?.fail) return;
      await setTimeout(options.lazy?.delayMs ?? 0);
      const end = Number(query.get("before") ?? turns.length);
      const start = Math.max(0, end - (options.lazy?.page ?? end));
      return sendJson({ title, start, turns: turns.slice(start, end).map((turn) => forPage(turn, options.markdown)) });
    }
    if (path === "/api/upload") {
      const [id, name, { wait, drop } = {}] = [newId(), query.get("name") ?? "", options.uploads];
      const bytes = await buffer(request);
      await (typeof wait === "number" ? setTimeout(wait) : wait);
      if (drop === true || (drop && name.includes(drop))) return sendJson({});
      this.#uploads.set(id, { name, bytes });
      return sendJson({ id });
    }
    if (path === "/api/stop") return sendJson({ stopped: this.#playing.get(query.get("reply") ?? "")?.abort() });
    if (path === "/api/chat") return this.#chat((await json(request)) as Prompt, response);
    sendJson({}, 404);
  }

  #page(state: object) {
    const markup = markupFor(this.options);
    const boot = JSON.stringify({ ...state, markup, options: this.options }).replaceAll("<", "\\u003c");
    return `<!doctype html><html lang="${markup.language}"><title>Test site</title><link rel="icon" href="data:,">
      <style>${stylesheet(markup)}</style><script type="application/json">${boot}</script>
      <script type="module" src="/page/app.js"></script><body></body></html>`;
  }

  async #chat(prompt: Prompt, response: ServerResponse) {
    const { options } = this;
    const known = this.conversations.find(({ id }) => id === prompt.conversation);
    const kept = known?.turns.slice(
      0,
      prompt.after === undefined ? undefined : known.turns.findIndex(({ id }) => id === prompt.after) + 1,
    );
    const turns = [...(kept ?? []), ...(prompt.turn ? [prompt.turn] : [])];
    const text = turns.at(-1)?.text ?? "";
    const conversation = known ?? { id: newId(), title: text.trim().split("\n")[0].slice(0, 40), turns };
    const reply =
      this.#queue.shift() ??
      options.respond?.(text, this.log.length) ??
      `You said: ${Array.from(text).slice(0, 200).join("")}`;
    const exchange: Exchange = {
      kind: prompt.kind,
      text,
      attachments: prompt.uploads.flatMap((id) => this.#uploads.get(id) ?? []),
      model: prompt.model,
      conversationId: conversation.id,
      receivedAt: Date.now(),
      reply: "",
      lastTokenAt: null,
      state: "streaming",
    };
    this.log.push(exchange);
    if (typeof reply === "object" && "refuse" in reply) {
      exchange.state = "refused";
      return void response.writeHead(429, { "content-type": "text/plain" }).end(reply.refuse);
    }

    conversation.turns = turns;
    if (known) this.conversations.splice(this.conversations.indexOf(known), 1);
    this.conversations.unshift(conversation);

    const push = (event: object) => this.#tabs.push(prompt.tab, { ...event, reply: prompt.replyId });
    response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-store" });
    let stream: Stream = {
      send: (event) => response.write(`data: ${JSON.stringify(event)}\n\n`),
      end: () => response.end(),
      caughtUp: () => this.#tabs.acknowledged(prompt.replyId),
      destroy: () => response.destroy(),
      push,
    };
    if (options.transport === "websocket") {
      response.end();
      stream = { ...stream, send: push, end: () => {}, destroy: () => push({ type: "dropped" }) };
    }
    stream.send({ type: "begun", conversation: conversation.id, title: conversation.title });

    const playing = new AbortController();
    this.#playing.set(prompt.replyId, playing);
    await playReply(reply, { exchange, conversation, options, stream, first: prompt.replyId }, playing.signal);
    this.#playing.delete(prompt.replyId);
  }
}

const html = "text/html; charset=utf-8";
