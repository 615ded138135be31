import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { math, mathHtml } from "micromark-extension-math";
import type { Block } from "../../../shared/content";
import { canvasWording, notes, outlineOf, type Section } from "../../../shared/conversation/outline";
import type { FileLinks } from "../../../shared/conversation/to-markdown";
import { dollarMath } from "../../../shared/markdown/dollar-math";
import { withDollarDelimiters } from "../../../shared/markdown/math-delimiters";
import type { Conversation } from "../../../shared/methods/archive";

const policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
const style = `
:root { color-scheme: light dark; font: 16px/1.6 system-ui, sans-serif; }
body { max-width: 46rem; margin: 3rem auto; padding: 0 1rem; overflow-wrap: break-word; }
section { border-top: 1px solid #8884; padding: 1rem 0; }
.speaker, .note, summary { font-size: 0.85rem; opacity: 0.7; margin: 0.25rem 0; }
.typed { white-space: pre-wrap; }
pre { background: #8882; border-radius: 6px; padding: 0.75rem; overflow-x: auto; }
code { font: 0.875em ui-monospace, monospace; }
table { border-collapse: collapse; }
th, td { border: 1px solid #8884; padding: 0.25rem 0.6rem; }
blockquote { border-left: 3px solid #8884; margin-left: 0; padding-left: 1rem; }
.math-display { margin: 1rem 0; padding: 0.25rem 0; overflow-x: auto; }
img { max-width: 100%; }`;

const escape = (text: string) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
const note = (html: string) => `<p class="note">${html}</p>`;
const link = (address: string, text = address) => `<a href="${escape(address)}">${escape(text)}</a>`;
const markdown = {
  extensions: [gfm({ singleTilde: false }), math({ singleDollarTextMath: false }), dollarMath()],
  // MathML needs no fonts or style sheet.
  htmlExtensions: [gfmHtml(), mathHtml({ output: "mathml", throwOnError: false, strict: false, maxSize: 20 })],
};

/** micromark escapes raw HTML and drops script links. Pictures on the web become links, so nothing is fetched. */
const fromMarkdown = (text: string) =>
  micromark(withDollarDelimiters(text), markdown).replace(
    /<img src="([^"]*)" alt="([^"]*)"[^>]*>/g,
    (_, address: string, alt: string) => `<a href="${address}">${alt || "Image"}</a>`,
  );

function blockToHtml(block: Block, typed: boolean, links: FileLinks): string {
  const files = (links.get(block) ?? []).flatMap(({ name }) => (name ? [link(name)] : []));
  const after =
    (files.length > 0 ? note(files.join(" · ")) : "") +
    (block.partial ? note(block.type === "canvas" ? canvasWording(block).partial : notes.block) : "");
  if (block.type === "text") {
    return (typed ? `<p class="typed">${escape(block.text)}</p>` : fromMarkdown(block.text)) + after;
  }
  if (block.type === "image") {
    const alt = escape(block.alt ?? "");
    return block.src.startsWith("data:")
      ? `<img src="${escape(block.src)}" alt="${alt}">${after}`
      : note(`Image not saved. ${alt}`);
  }
  const source = `<pre><code>${escape(block.source?.text ?? block.html)}</code></pre>`;
  return `<details><summary>${canvasWording(block).label}: ${escape(block.title ?? "Untitled")}</summary>${source}</details>${after}`;
}

/** One page that needs no other file, runs no script and makes no request. */
export function conversationToHtml(conversation: Conversation, links: FileLinks): string {
  const { title, target, url, updated_at } = conversation;
  const { thread, versions } = outlineOf(conversation);
  const section = ({ turn, heading }: Section) =>
    [
      turn.after_gap ? note(notes.gap) : "",
      `<section><h2 class="speaker">${heading}</h2>`,
      turn.model ? note(`Model: ${escape(turn.model)}`) : "",
      turn.thinking ? `<details><summary>Thinking</summary>${fromMarkdown(turn.thinking)}</details>` : "",
      ...turn.blocks.map((block) => blockToHtml(block, turn.role === "user", links)),
      turn.complete ? "" : note(notes.cut),
      "</section>\n",
    ].join("");
  const about = [escape(target), updated_at.slice(0, 10), ...(url && /^https?:/.test(url) ? [link(url)] : [])];
  return `<!doctype html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(title)}</title>
<style>${style}</style>
<h1>${escape(title)}</h1>
${note(about.join(" · "))}
${thread.map(section).join("")}${versions.length > 0 ? "<h2>Other versions</h2>\n" : ""}${versions.map(section).join("")}`;
}
