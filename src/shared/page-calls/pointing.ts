import { z } from "zod";
import { takes } from "./page-call";

export const pointingCalls = {
  /** Until `clickLanded`, a press of the mouse or of Enter that misses this element reaches nothing. */
  guardClick: takes<number>().returns(z.void()),
  /** Focuses the element if it is a real button or link, which Enter presses. Returns whether it did. */
  focusForEnter: takes<number>().returns(z.boolean()),
  /** Whether the guarded element was pressed. If not, pressing again can't press it twice. */
  clickLanded: takes().returns(z.boolean()),
  /** When a button outside the turns was last pressed, in epoch milliseconds (0 if never), and its effect. */
  lastPress: takes().returns(z.object({ at: z.number(), endedSpinner: z.boolean() })),
};
