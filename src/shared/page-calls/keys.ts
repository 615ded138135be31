import { z } from "zod";
import { takes } from "./page-call";

export const keyCalls = {
  /** Milliseconds since the person last typed in this document, if they have. */
  sinceLastKey: takes().returns(z.number().optional()),
  /** The next press of this key is ours, not the person's. */
  expectKey: takes<string>().returns(z.void()),
  /** Keeps the person's keys from the site, and remembers what they would have typed. */
  holdKeys: takes().returns(z.void()),
  /**
   * Returns what the person has typed since the last call, with a backspace character for each press of Backspace.
   * If that is nothing, or with `force`, their keys reach the site again.
   */
  releaseKeys: takes<{ force: boolean }>().returns(z.string()),
};
