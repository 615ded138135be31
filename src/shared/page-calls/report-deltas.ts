import type { Block } from "../content";
import { applyDelta, deltaOf } from "../text-deltas";
import type { Reading, Report } from "./chat";

/** A turn's texts that grow: its reasoning, then each block's text or HTML. */
function textsOf({ thinking = "", blocks }: Reading): string[] {
  return [
    thinking,
    ...blocks.map((block) => (block.type === "text" ? block.text : block.type === "canvas" ? block.html : "")),
  ];
}

function withTexts(reading: Reading, [thinking, ...texts]: string[]): Reading {
  const withText = (block: Block, text = ""): Block =>
    block.type === "text" ? { ...block, text } : block.type === "canvas" ? { ...block, html: text } : block;
  return {
    ...reading,
    ...(reading.thinking !== undefined && { thinking }),
    blocks: reading.blocks.map((block, index) => withText(block, texts[index])),
  };
}

/** How many of the latest turns are remembered. Only the end of a thread grows. */
const rememberedTurns = 4;

/** One end of the page's reports to main, in which a turn that was reported lately travels as what is new in it. */
export class ReportDeltas {
  private readonly latest = new Map<number, string[]>();

  pack(report: Report): Report {
    const turns = report.turns.map((reading) => {
      const [before, texts] = [this.latest.get(reading.ref), textsOf(reading)];
      this.remember(reading.ref, texts);
      if (!before) return reading;
      const deltas = texts.map((text, index) => deltaOf(before[index] ?? "", text));
      return {
        ...withTexts(
          reading,
          deltas.map(({ text }) => text),
        ),
        keep: deltas.map(({ keep }) => keep),
      };
    });
    return { ...report, turns };
  }

  unpack(report: Report): Report {
    const turns = report.turns.map(({ keep, ...reading }) => {
      const before = this.latest.get(reading.ref);
      if (keep && !before) throw new Error("the page reported a change to a turn that it had not reported");
      const texts = textsOf(reading).map((text, at) => applyDelta(before?.[at] ?? "", { keep: keep?.[at] ?? 0, text }));
      this.remember(reading.ref, texts);
      return keep ? withTexts(reading, texts) : reading;
    });
    return { ...report, turns };
  }

  private remember(ref: number, texts: string[]): void {
    this.latest.delete(ref);
    this.latest.set(ref, texts);
    const [oldest = ref] = this.latest.keys();
    if (this.latest.size > rememberedTurns) this.latest.delete(oldest);
  }
}
