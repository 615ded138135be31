import type { Capture, CapturedTurn } from "../../shared/capture";
import { textOf } from "../../shared/content";
import { isFoldOf } from "../../shared/echo";
import { blocksOf, isIncomplete, type Transcript, type Turn } from "../conversation/transcript";
import { redact } from "../vault/redaction";

/** A prompt of ours as we sent it, unless the person has since edited it into another. */
function asSent(turn: Turn): Pick<CapturedTurn, "blocks" | "shown"> | undefined {
  if (!turn.sent || turn.role !== "user") return undefined;
  const { prompt, files, shown } = turn.sent;
  const now = textOf(turn.content.blocks);
  if (now !== shown && now.trim() !== prompt.trim() && !isFoldOf(now, prompt)) return undefined;
  const texts = files.length > 0 ? [prompt, `[Attached: ${files.join(", ")}]`] : [prompt];
  const others = blocksOf(turn).filter(({ type }) => type !== "text");
  const blocks = [...texts.map((text) => ({ type: "text" as const, text })), ...others];
  return { blocks, shown: textOf(blocks) === shown ? "" : shown };
}

function capturedTurn(turn: Turn): CapturedTurn {
  return {
    key: turn.key,
    site_id: turn.id,
    role: turn.role,
    complete: !isIncomplete(turn),
    blocks: blocksOf(turn),
    thinking: turn.content.thinking,
    model: turn.model,
    made_at: turn.made === "surely" ? turn.seenAt : undefined,
    ...asSent(turn),
  };
}

/** A run of a transcript's turns, in the form that the archive takes. */
export function captureOf(target: string, transcript: Transcript, from = 0, to?: number): Capture {
  return {
    target,
    visit: transcript.visit,
    site_id: transcript.siteId,
    url: transcript.siteId ? transcript.url : undefined,
    title: transcript.title || undefined,
    from_start: from === 0 && transcript.fromStart,
    turns: transcript.turns.slice(from, to).map((turn) => redact(capturedTurn(turn))),
  };
}
