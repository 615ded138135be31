import { fenced } from "../../../shared/conversation/fences";
import { blocksToMarkdown } from "../../../shared/conversation/to-markdown";
import type { ExchangeView, RoundView } from "../../../shared/window-chat";
import { startRound } from "../../state/exchange-store";
import { labelOf } from "../../state/pane-store";
import { reportFailure } from "../../state/status-store";
import { text } from "./text";

/** A reply with its artifacts, and a note if it was cut short. */
const quoted = ({ blocks, status }: ExchangeView) => fenced(blocksToMarkdown(blocks, { cut: status === "partial" }));

function ask(
  target: string,
  origin: "second_opinion" | "merge",
  round: RoundView,
  replies: ExchangeView[],
  parts: string[],
) {
  const question = round.prompt ? [text.prompts.asked, fenced(round.prompt)] : [];
  const draft = { text: [...question, ...parts].join("\n\n"), files: [] };
  reportFailure(startRound([target], draft, { origin, about: replies.map((reply) => reply.target) }));
}

export function askSecondOpinion(target: string, round: RoundView, reply: ExchangeView): void {
  ask(target, "second_opinion", round, [reply], [text.prompts.answered, quoted(reply), text.prompts.opinion]);
}

export function askToMerge(target: string, round: RoundView, replies: ExchangeView[]): void {
  const answers = replies.flatMap((reply) => [text.prompts.answerFrom(labelOf(reply.target)), quoted(reply)]);
  ask(target, "merge", round, replies, [...answers, text.prompts.merge]);
}
