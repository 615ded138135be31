import { textOf, type Block } from "../../shared/content";
import { BridgeError } from "../../shared/errors";
import type { Reply } from "../../shared/methods/chat";
import type { LivePage } from "../conversation/live-page";
import type { Outcome, ReplyWatch } from "./exchange";
import { blocksOf, type Entry } from "../conversation/transcript";

export function withoutRef({ ref: _, ...block }: Block): Block {
  return block;
}

export function refusal(target: string, words: string): BridgeError {
  return new BridgeError(
    "E011",
    `${target} refused: "${words}"${/[.!?]$/.test(words) ? "" : "."} Look at its pane, and retry when the site allows it.`,
    { words },
  );
}

function errorOf(page: LivePage, outcome: Outcome): BridgeError | undefined {
  const { name } = page.config;
  const incomplete = (cause: string, next: string) =>
    new BridgeError("E012", `${name}'s reply is incomplete: ${cause}. ${next}`);
  switch (outcome.kind) {
    case "complete":
      return undefined;
    case "refused":
      return refusal(name, outcome.words);
    case "stopped":
      return incomplete("it was stopped", "Ask again for a whole one.");
    case "broken":
      return incomplete(
        `it broke off (${outcome.words})`,
        "Look at its pane, and check the network, before asking again.",
      );
    case "left":
      if (page.signedOut)
        return incomplete("the site signed you out", "Sign in in its pane, then open the conversation again.");
      return incomplete("the pane left the conversation", "Go back to it and run `ai-cli-bridge wait`.");
    case "silent":
      return incomplete("none came", "Look at its pane.");
    case "failed":
      return outcome.error.code === "E002"
        ? incomplete(
            page.closed ? "the pane was closed" : "the pane crashed",
            "Nothing was sent again; look at the conversation once it is back.",
          )
        : outcome.error;
  }
}

export function replyFrom(page: LivePage, entries: Entry[], error: BridgeError | undefined, since: number): Reply {
  const blocks = entries.flatMap(blocksOf).map(withoutRef);
  const text = textOf(blocks);
  const thinking = entries.flatMap(({ content }) => content.thinking ?? []).join("\n\n");
  if (blocks.some((block) => block.type === "text" && block.partial)) {
    error ??= new BridgeError(
      "E012",
      `${page.config.name} shows only part of a code block or a table in this reply. Scroll through the code in the pane, then run \`ai-cli-bridge wait\`, or ask for the table as CSV.`,
    );
  }
  return {
    target: page.config.name,
    status: error ? (blocks.length > 0 ? "partial" : "failed") : "complete",
    text,
    blocks,
    thinking: thinking || undefined,
    conversation_url: page.transcript.url,
    sent: true,
    elapsed_ms: Date.now() - since,
    error: error?.toJSON(),
  };
}

export function replyOf(page: LivePage, watch: ReplyWatch, outcome: Outcome): Reply {
  const reply = replyFrom(page, watch.reply, errorOf(page, outcome), watch.startedAt);
  // A banner that the site draws as a turn is no reply.
  const onlyBanner = outcome.kind === "refused" && reply.text.replace(/\s+/g, " ").trim() === outcome.words;
  return {
    ...reply,
    ...(onlyBanner && { status: "failed", text: "", blocks: [] }),
    conversation_url: watch.transcript.url,
  };
}

export function unsent(target: string, error: BridgeError, url: string | null, since: number): Reply {
  return {
    target,
    status: "failed",
    text: "",
    blocks: [],
    conversation_url: url,
    sent: false,
    elapsed_ms: Date.now() - since,
    error: error.toJSON(),
  };
}
