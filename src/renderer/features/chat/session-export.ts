import { fenced } from "../../../shared/conversation/fences";
import { blocksToMarkdown } from "../../../shared/conversation/to-markdown";
import { formatDateTime } from "../../../shared/text/format";
import type { ExchangeView, RoundView, SessionView } from "../../../shared/window-chat";
import { fileNameOf } from "../../kit/wording";
import { windowCall } from "../../state/bridge";
import { labelOf } from "../../state/pane-store";
import { headingOf, isRunning, problemWith, withRetriesInPlace } from "../../state/rounds";
import { titleOf } from "../../state/session-store";
import { showStatus } from "../../state/status-store";
import { text } from "./text";

function replyToMarkdown(exchange: ExchangeView): string[] {
  const { target, model, best, blocks, status } = exchange;
  const heading = [labelOf(target), model, best && text.export.best].filter(Boolean).join(" · ");
  const note = isRunning(exchange)
    ? text.export.running
    : status === "not_kept"
      ? text.export.notKept
      : problemWith(exchange)?.text;
  return [`### ${heading}`, blocksToMarkdown(blocks, { withImages: true }), note ? `> ${note}` : ""];
}

function roundToMarkdown(round: RoundView): string[] {
  const { prompt, files, startedAt, exchanges } = round;
  return [
    `## ${headingOf(round)} · ${formatDateTime(startedAt)}`,
    prompt === undefined ? `> ${text.export.notKept}` : prompt && fenced(prompt, "text"),
    files.length > 0 ? text.export.files(files) : "",
    ...exchanges.flatMap(replyToMarkdown),
  ];
}

/** Saves every round as one Markdown file, with its artifacts and images inside it. */
export async function exportSession(session: SessionView): Promise<void> {
  const { rounds } = await windowCall("listRounds", { session: session.name });
  const title = titleOf(session);
  const parts = [`# ${title}`, ...withRetriesInPlace(rounds).flatMap(roundToMarkdown)];
  const name = `${
    title
      .replace(/[^\p{L}\p{N}\p{M}]+/gu, " ")
      .trim()
      .slice(0, 60) || "session"
  }.md`;
  const path = await windowCall("saveFile", { name, data: `${parts.filter(Boolean).join("\n\n")}\n` });
  if (path) showStatus({ text: text.export.saved(fileNameOf(path)), path });
}
