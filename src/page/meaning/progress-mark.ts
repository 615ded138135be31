import { contains, lineage, queryAll } from "../dom";
import type { Turn } from "../thread";
import { saidIn } from "./said-text";

const flags = ["streaming", "data-streaming", "data-is-streaming", "data-generating", "aria-busy"];
const states = ["streaming", "generating", "running", "incomplete", "in_progress", "in-progress"];
const marked = [
  ...flags.flatMap((name) => [`[${name}=""]`, `[${name}=true]`]),
  ...states.flatMap((state) => [`[data-state=${state}]`, `[data-status=${state}]`, `[status=${state}]`]),
  ...["streaming", "generating"].flatMap((word) => [`.${word}`, `[class$=${word}]`, `[class*="${word} "]`]),
].join(", ");
const denied = /\b(not?|done|after)[-_]+(streaming|generating)/;

/** A mark that a site never takes off must not hold the reply for ever. */
const trustedForMs = 30_000;

/** A reply's own markup saying that it is still being written. */
export class ProgressMark {
  private length = 0;
  private grewAt = performance.now();

  shows(reply: Turn, earlier: Turn | undefined): boolean {
    const marks = marksOn(reply.anchor).filter((mark) => !earlier || !contains(mark, earlier.anchor));
    if (marks.length === 0 || (earlier && marksOn(earlier.anchor).some((mark) => !contains(mark, reply.anchor))))
      return false;
    const { length } = saidIn(reply.anchor);
    if (length !== this.length) [this.length, this.grewAt] = [length, performance.now()];
    return performance.now() - this.grewAt < trustedForMs;
  }
}

function marksOn(turn: Element): Element[] {
  const around = [...lineage(turn)].slice(0, 3).filter((element) => element.matches(marked));
  return [...around, ...queryAll(turn, marked)].filter((mark) => !denied.test(mark.getAttribute("class") ?? ""));
}
