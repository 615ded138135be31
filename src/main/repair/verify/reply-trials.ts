import type { Nodes } from "mdast";
import { eventually } from "../../../node/deadline";
import { textOf } from "../../../shared/content";
import { gist } from "../../../shared/gist";
import { parseMarkdown } from "../../../shared/markdown/parse";
import { wordingOf } from "../../../shared/markdown/wording";
import type { LivePage } from "../../conversation/live-page";
import { arrive } from "../../conversation/navigation";
import { prompts } from "./prompts";
import { verifyTimings } from "./timings";
import { failed, notOffered, notProved, outcomeOf, passed, type Outcome, type Sent, type Trial } from "./trial";

export function judgeDelivery({ exchange, reply }: Sent): Outcome {
  if (!reply.sent && reply.error) return outcomeOf(reply.error, "input_box");
  if (reply.error?.details?.part === "send_button") return outcomeOf(reply.error);
  if (reply.prompt_changed) return failed(reply.prompt_changed, "input_box", "literal_attribute");
  if (exchange.state.watch?.seen.echo || /amber/i.test(reply.text))
    return passed("The prompt arrived, and neither its request nor its turn shows a change.");
  return notProved("The prompt was not seen to arrive.");
}

export async function tryEnding({ page, signal }: Trial, { exchange, reply }: Sent): Promise<Outcome> {
  if (reply.error) return outcomeOf(reply.error);
  if (!exchange.state.watch?.seen.echo && gist(reply.text) === gist(prompts.sample))
    return failed("The prompt itself was taken for the reply.", "user_blocks");
  const { length } = wordingOf(reply.text);
  if (await page.until(verifyTimings.afterEnd, signal, () => wordingOf(exchange.text).length > length))
    return failed(
      "The reply went on after it had been called whole.",
      reply.ended_by === "marker" ? "done_marker" : "spinner",
    );
  const sign = { stream: "its stream", marker: "the site's done marker", quiet: "silence alone" };
  return passed(`The end was known by ${sign[reply.ended_by ?? "quiet"]}, and nothing came after it.`);
}

/** Each form that the sample has, as Markdown and as a page knows it. */
const forms = [
  { name: "bold", type: "strong", tags: ["strong", "b"] },
  { name: "list", type: "list", tags: ["li"] },
  { name: "code", type: "code", tags: ["pre"] },
  { name: "table", type: "table", tags: ["table"] },
];

const typesIn = (node: Nodes): string[] => [node.type, ...("children" in node ? node.children.flatMap(typesIn) : [])];

/** A model may leave a form out, so only one that the page draws and our Markdown lacks is a failure. */
export async function tryMarkdown({ page, signal }: Trial, { exchange, reply }: Sent): Promise<Outcome> {
  const types = typesIn(parseMarkdown(reply.text));
  const turns = await Promise.all(exchange.reply.map(({ ref }) => page.pane.call("skeleton", ref, signal)));
  const drawn = turns.flat().flatMap(({ tag, hidden }) => (hidden ? [] : tag));
  const read = forms.filter(({ type }) => types.includes(type));
  const lost = forms.filter((form) => !read.includes(form) && form.tags.some((tag) => drawn.includes(tag)));
  const names = (some: typeof forms) => some.map(({ name }) => name).join(", ");
  if (lost.length > 0) return failed(`Shown in the page, but not read: ${names(lost)}.`, ...readingParts(page));
  if (read.length < 2) return notProved("The reply had too little formatting to tell.");
  return passed(`Read as Markdown: ${names(read)}.`);
}

export async function tryReopening({ page, signal }: Trial, { exchange, reply }: Sent): Promise<Outcome> {
  const { url, siteId } = exchange.transcript;
  const { base_url, conversation_url } = page.config;
  if (!siteId || !url) {
    const hasAddress = page.signals.url !== new URL(base_url).href;
    return conversation_url && hasAddress && !exchange.transcript.temporary
      ? failed("The conversation's address doesn't match conversation_url.", "conversation_url")
      : notOffered("The site gives a conversation no address.");
  }
  await arrive(page, "new", signal);
  await arrive(page, { url }, signal);
  const replies = () => page.transcript.turns.filter(({ role, mounted }) => mounted && role === "assistant");
  const isBack = async () => {
    await page.refresh(signal);
    return wordingOf(textOf(replies().flatMap(({ content }) => content.blocks))).includes(wordingOf(reply.text));
  };
  if (await eventually(verifyTimings.drawn, signal, isBack))
    return passed("The same reply was read again at the conversation's address.");
  return replies().length > 0
    ? failed("The reply read differently at the conversation's address.", ...readingParts(page))
    : failed("No reply was found at the conversation's address.", "message_blocks", "conversation_url");
}

/** The selectors that decide how much of a turn is read. */
function readingParts({ config }: LivePage): string[] {
  const narrowing = (["message_body", "ignore"] as const).filter((part) => config.selectors[part]?.length);
  return narrowing.length > 0 ? narrowing : ["message_blocks"];
}
