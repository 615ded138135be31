import type { Capture, CapturedTurn } from "../../shared/capture";
import { blocksOf, isIncomplete, type Transcript, type Turn } from "../conversation/transcript";

function capturedTurn(turn: Turn): CapturedTurn {
  return {
    key: turn.key,
    site_id: turn.id,
    role: turn.role,
    complete: !isIncomplete(turn),
    blocks: blocksOf(turn),
    thinking: turn.content.thinking,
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
    turns: transcript.turns.slice(from, to).map(capturedTurn),
  };
}
