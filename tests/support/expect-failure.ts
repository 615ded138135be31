import { expect } from "vitest";
import type { Result } from "./bridge";

// The documented codes, written out so that a change to the product's table fails a test.
const exits = {
  E001: 3,
  E002: 1,
  E003: 2,
  E004: 2,
  E005: 4,
  E006: 1,
  E007: 1,
  E008: 2,
  E009: 5,
  E010: 5,
  E011: 6,
  E012: 7,
  E013: 8,
  E014: 2,
};

/** The command failed with this code and its exit status, said these things, and showed no stack trace. */
export function expectFailure(result: Result, code: keyof typeof exits, ...words: (string | RegExp)[]) {
  for (const said of [code, ...words]) expect(result.stderr).toMatch(said);
  expect(result.stderr).not.toMatch(/^\s+at .*:\d+:\d+/m);
  expect(result.code).toBe(exits[code]);
}
