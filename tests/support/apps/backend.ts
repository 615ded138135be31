import type { IncomingMessage, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

export const models = ["rig-small", "rig-large"];

export interface Script {
  reply?: string;
  /** Streams before the reply. */
  reasoning?: string;
  /** The stream halts for `ms` after this many characters of the reply. */
  pause?: { after: number; ms: number };
  /** The connection drops after this many characters of the reply. */
  dieAfter?: number;
  /** The request is answered with this HTTP status. */
  status?: number;
}

export interface Received {
  prompt: string;
  model: string;
  /** The number of prompts in the request, which is 1 in a new chat. */
  prompts: number;
  lastTokenAt?: number;
}

const tokenMs = 20;

export function sendJson(response: ServerResponse, value: unknown, status = 200) {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
}

/** A chat completions endpoint in OpenAI's format that streams what a test has scripted. */
export class Backend {
  readonly log: Received[] = [];
  #script: Script | ((prompt: string) => Script) = { reply: "Nothing was scripted." };

  /** Answers every request from now on, because an application may retry a prompt that failed. */
  answer(script: Script | ((prompt: string) => Script)) {
    this.#script = script;
  }

  async complete(request: IncomingMessage, response: ServerResponse) {
    const { messages, model } = await json(request);
    const prompts = messages.filter(({ role }) => role === "user").map(({ content }) => textOf(content));
    const received: Received = { prompt: prompts.at(-1), model, prompts: prompts.length };
    const wantsTitle = messages[0].role === "system" && /title generator/i.test(textOf(messages[0].content));
    const script = typeof this.#script === "function" ? this.#script(received.prompt) : this.#script;
    const { reply = "", reasoning = "", pause, dieAfter, status } = wantsTitle ? { reply: "A chat" } : script;
    if (!wantsTitle) this.log.push(received);
    if (status) {
      const message = status === 429 ? "Rate limit reached. Please try again later." : "The server had an error.";
      return sendJson(response, { error: { message, code: status } }, status);
    }

    const send = (delta: object, finish_reason: string | null = null) => {
      const choices = [{ index: 0, delta, finish_reason }];
      response.write(`data: ${JSON.stringify({ id: "1", object: "chat.completion.chunk", model, choices })}\n\n`);
    };
    const stream = async (field: string, text: string) => {
      for (const token of text.match(/.{1,4}/gsu) ?? []) {
        await sleep(tokenMs);
        send({ [field]: token });
        received.lastTokenAt = Date.now();
      }
    };
    response.writeHead(200, { "content-type": "text/event-stream" });
    send({ role: "assistant", content: "" });
    await sleep(10 * tokenMs);
    await stream("reasoning_content", reasoning);
    await stream("content", reply.slice(0, dieAfter ?? pause?.after));
    if (dieAfter) return void sleep(10 * tokenMs).then(() => response.destroy());
    if (pause) await sleep(pause.ms).then(() => stream("content", reply.slice(pause.after)));
    send({}, "stop");
    response.end("data: [DONE]\n\n");
  }
}

const textOf = (content) => (Array.isArray(content) ? content.map(({ text }) => text ?? "").join("\n") : content);
