// Walks fixtures/cases: small pages that each misbehave in one way. tests/support/README.md describes a case.
import { basename } from "node:path";
import { describe, expect } from "vitest";
import { layouts } from "../support/cases/layouts";
import { serveCase } from "../support/cases/serve";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();
const files = import.meta.glob("./fixtures/cases/*.js", { eager: true, import: "default" });
const cases = Object.entries(files).map(([path, item]) => [basename(path, ".js"), item]);

function expectText(actual, wanted) {
  if (typeof wanted === "string") return expect(actual.trim()).toBe(wanted);
  for (const text of wanted?.has ?? []) expect(actual).toContain(text);
  for (const text of wanted?.lacks ?? []) expect(actual).not.toContain(text);
}

describe.concurrent("a page case", () => {
  test.for(cases)("%s", async ([name, item], { onTestFinished }) => {
    const url = await serveCase(item, onTestFinished);
    onTestFinished(() => bridge.run(["close", name]));
    const { preset } = layouts[item.layout];
    if (preset)
      bridge.configure(name, { extends: preset, base_url: url, min_interval_ms: 0, timeouts: { response_wait: 40 } });
    else await bridge.ok(["add", name, url]);
    for (const [file, text] of Object.entries(item.files ?? {})) bridge.file(file, text);

    for (const step of [item, ...(item.next ?? [])]) {
      const { args = ["ask", "Which planet is the largest?"], stdin, code = 0, stdout, stderr, reply, archive } = step;
      const target = args[0] === "open" ? [name] : ["-t", name];
      const json = reply || archive ? ["--json"] : [];
      const result = await bridge.run([...args, ...target, ...json], { stdin });
      expect(result.code, result.stdout + result.stderr).toBe(code);
      // Running out of time is E012 too, and proves nothing about the page.
      expect(result.stdout + result.stderr).not.toContain("timed out");
      expectText(result.stdout, stdout);
      expectText(result.stderr, stderr);
      if (reply) expect(JSON.parse(result.stdout)).toMatchObject([reply]);
      if (archive)
        expectText(await bridge.ok(["history", "show", JSON.parse(result.stdout)[0].conversation_id]), archive);
    }
  });
});
