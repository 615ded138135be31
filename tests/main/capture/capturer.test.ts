import { expect, onTestFinished, test, vi } from "vitest";
import { Capturer } from "../../../src/main/capture/capturer";
import { ConversationTracker } from "../../../src/main/conversation/conversation-tracker";

test("a write that fails is tried again after the pane has left that conversation", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const [stored, warnings] = [[], []];
  let diskFull = true;
  const capturer = new Capturer({
    capture: async (capture) => {
      if (diskFull) throw new Error("the disk is full");
      return String(stored.push(capture));
    },
  });
  const source = { config: { name: "site", history: true }, log: { warn: (words) => warnings.push(words) } };
  const tracker = new ConversationTracker((url) => url.split("/c/")[1]);
  tracker.edited.on((edit) => capturer.note(source, edit));
  const turns = [{ ref: 1, role: "user", blocks: [{ type: "text", text: "Keep me" }] }];
  tracker.apply({ signals: { url: "https://chat.test/c/1", title: "" }, order: [1], turns }, Date.now());

  await vi.advanceTimersByTimeAsync(10_000);
  tracker.leave("https://chat.test/c/2");
  diskFull = false;
  await vi.advanceTimersByTimeAsync(60_000);

  expect(stored).toMatchObject([{ site_id: "1", turns: [{ blocks: [{ text: "Keep me" }] }] }]);
  expect(warnings).toEqual([expect.stringContaining("the disk is full")]);
});
