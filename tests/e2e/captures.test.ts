import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { repoRoot } from "../support";
import { expectFailure } from "../support/expect-failure";
import { sharedApp } from "../support/shared-app";

const folder = join(repoRoot, "..", "shared", "captures");
const present = existsSync(folder);
const manifest: { file: string; user_turns: number; assistant_turns: number; has: string[] }[] = present
  ? JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"))
  : [];

const { bridge, test } = sharedApp();
const headers = {
  "content-type": "text/html; charset=utf-8",
  "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'",
  "x-dns-prefetch-control": "off",
};
// The policy stops scripts and requests, but not connection hints, a refresh, or a frame's early connection.
const inert = (html: string) =>
  html.replace(/<(link|base|meta)\b[^>]*>/gi, "").replace(/(<iframe\b[^>]*?\s)src=/gi, "$1data-src=");

const marks = { "code blocks": /^\s*```/m, tables: /^\s*\|.*\|$/m, math: /\$[^$]+\$/ };

test.skipIf(!present)("there are saved pages", () => expect(manifest).not.toEqual([]));

describe.concurrent.skipIf(!present)("a saved page, read with its preset", () => {
  test.for(manifest.map((page) => [page.file, page] as const))("%s", async ([file, page], { onTestFinished }) => {
    const site = await bridge.site();
    site.intercept = (_, response) => {
      response.writeHead(200, headers).end(inert(readFileSync(join(folder, file), "utf8")));
      return true;
    };
    const name = `page${manifest.indexOf(page)}`;
    bridge.configure(name, { extends: file.split("/")[0], base_url: site.url, timeouts: { page_load: 5 } });
    onTestFinished(async () => {
      await bridge.run(["close", name]);
    });

    // Without its scripts a page may never be ready for a prompt, but its pane stays up and can be read.
    await bridge.run(["open", name]);
    const listed = await bridge.run(["list", "-t", name, "--json"]);
    if (page.user_turns === 0 && listed.code !== 0) return expectFailure(listed, "E004", "message_blocks");
    expect(listed.code, listed.stderr).toBe(0);
    const blocks: { index: number; type: string; role: string }[] = JSON.parse(listed.stdout);

    const said = page.user_turns > 0 ? blocks : blocks.filter(({ type }) => type === "text");
    const turns = said.filter(({ role }, index) => role !== said[index - 1]?.role).map(({ role }) => role);
    expect(turns).toEqual(
      Array.from({ length: page.user_turns + page.assistant_turns }, (_, at) => (at % 2 ? "assistant" : "user")),
    );

    const expected = Object.entries(marks).filter(([feature]) => page.user_turns > 0 && page.has.includes(feature));
    let text = "";
    for (const { index } of said.filter(({ type, role }) => type === "text" && role === "assistant")) {
      if (!expected.every(([, mark]) => mark.test(text)))
        text += await bridge.ok(["extract", String(index), "-t", name]);
    }
    for (const [, mark] of expected) expect(text).toMatch(mark);
  });
});
