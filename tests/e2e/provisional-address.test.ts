// A site whose new conversations have a stand-in address until well after a short reply has ended.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { layouts } from "../support/cases/layouts";
import { serveCase } from "../support/cases/serve";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();
const page = {
  layout: "chatgptShell",
  setUp(chat) {
    const { enterConversation } = chat;
    chat.enterConversation = () => {
      if (location.pathname !== "/") return;
      history.pushState(null, "", `/c/WEB:${crypto.randomUUID()}`);
      setTimeout(() => enterConversation(), 5000);
    };
  },
};

async function site(name, onTestFinished) {
  const base_url = await serveCase(page, onTestFinished);
  bridge.configure(name, { extends: "chatgpt", base_url, min_interval_ms: 0 });
  return new URL(layouts.chatgptShell.address, base_url).href;
}

describe.concurrent("a provisional address", () => {
  test("is not returned, and the conversation can be continued at once", async ({ onTestFinished }) => {
    const real = await site("plain", onTestFinished);
    const [first] = await bridge.json(["ask", "-t", "plain", "One"]);
    expect([null, real]).toContain(first.conversation_url);
    expect(await bridge.ok(["status", "--json"])).not.toContain("WEB");
    const [second] = await bridge.json(["ask", "--conversation", first.conversation_id, "Two"]);
    expect(second).toMatchObject({ conversation_url: real, conversation_id: first.conversation_id });
  });

  test("gives way to the real one in a session", async ({ onTestFinished }) => {
    const real = await site("kept", onTestFinished);
    await bridge.ok(["ask", "-t", "kept", "--session", "late", "One"]);
    const { rounds } = await bridge.json(["sessions", "show", "late"]);
    expect(rounds).toMatchObject([{ replies: [{ conversation_url: real }] }]);
  });

  test("gives way to the real one in a batch's row", async ({ onTestFinished }) => {
    const real = await site("rows", onTestFinished);
    const rows = bridge.file("rows.csv", "prompt\nOne\n");
    const out = join(rows, "..", "answers");
    await bridge.ok(["batch", rows, "-t", "rows", "--out", out]);
    expect(readFileSync(join(out, "results.csv"), "utf8")).toContain(real);
  });
});
