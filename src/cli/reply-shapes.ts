import { BridgeError } from "../shared/errors";
import { isLanguage } from "../shared/file-names";
import type { Reply } from "../shared/methods/chat";

export interface Shape {
  code?: boolean;
  lang?: string;
  plain?: boolean;
}

/** The code of a text's fenced blocks: all of them, or the Nth, counted from 1. */
export async function codeIn(markdown: string, nth?: number, lang?: string): Promise<string | undefined> {
  const { codeBlocks } = await import("../shared/markdown/code-blocks");
  const blocks = codeBlocks(markdown).flatMap(({ code, language }) =>
    isLanguage(language, lang) ? [`${code}\n`] : [],
  );
  if (blocks.length === 0) return undefined;
  if (nth === undefined) return blocks.join("\n");
  const block = blocks[nth - 1];
  if (block === undefined)
    throw new BridgeError("E006", `There is no code block ${nth}. Choose from 1 to ${blocks.length}.`);
  return block;
}

/** Text without its Markdown. JSON has none, though a parser would find emphasis in a key such as `__init__`. */
export async function plain(markdown: string): Promise<string> {
  try {
    if (typeof JSON.parse(markdown) === "object" && !markdown.includes("\\\\\\")) return markdown;
  } catch {
    // It is not JSON.
  }
  return (await import("../shared/markdown/plain-text")).plainText(markdown);
}

/** The reply with its text in the shape that was asked for. */
export async function shaped(reply: Reply, shape: Shape): Promise<Reply> {
  if (reply.data !== undefined) return reply;
  if (shape.code) return onlyCode(reply, shape.lang);
  return shape.plain ? { ...reply, text: await plain(reply.text) } : reply;
}

async function onlyCode(reply: Reply, lang: string | undefined): Promise<Reply> {
  const sources = reply.blocks.flatMap((block) => (block.type === "canvas" && block.source ? [block.source] : []));
  const artifacts = sources.filter(({ language }) => language !== "markdown" && isLanguage(language, lang));
  const code = (await codeIn(reply.text, undefined, lang)) ?? artifacts.map(({ text }) => text).join("\n");
  if (code || reply.error) return { ...reply, text: code };
  const read = `Read it with \`ai-cli-bridge wait ${reply.job_id ?? `-t ${reply.target}`}\`.`;
  const message = `${reply.target}'s reply has no ${lang ? `${lang} ` : ""}code block. ${read}`;
  return { ...reply, text: "", error: { code: "E007", message } };
}
