import { expect, test } from "vitest";
import { textInFrames } from "../../../src/main/reader/frame-progress";
import { neverAborts } from "../../../src/node/deadline";

/** A document with this text and these frames. A frame that is `null` doesn't answer. */
const page = (text, ...frames) => ({
  call: async () => ({ text, frames: [...frames.keys()] }),
  frame: async (ref) => frames[ref] ?? Promise.reject(new Error("No answer")),
});
const read = (...frames) => textInFrames(page("", ...frames), [...frames.keys()], neverAborts);

test("a report is read although a frame in it or beside it can't be", async () => {
  expect(await read(null, page("", page("Report", null)))).toEqual(["Report"]);
});

test("frames that can't be read are told from frames that are empty", async () => {
  expect(await read(page(""))).toEqual([]);
  await expect(read(null)).rejects.toThrow("No answer");
  await expect(read(page("", null))).rejects.toThrow("No answer");
});
