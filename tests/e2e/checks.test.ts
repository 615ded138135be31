import { afterAll, expect, test } from "vitest";
import { Bridge } from "../support";
import { expectFailure } from "../support/expect-failure";

const bridge = new Bridge({ DISPLAY: undefined, WAYLAND_DISPLAY: undefined });
afterAll(() => bridge.dispose());

test("a batch is checked without a display", async () => {
  bridge.file("rows.csv", "topic\notters\nseals\n");
  const check = (template: string, ...flags: string[]) =>
    bridge.run(["batch", "rows.csv", "--check", "--template", template, ...flags]);
  expect(await check("On {{topic}}")).toMatchObject({ code: 0, stdout: "1\tOn otters\n2\tOn seals\n" });
  expectFailure(await check("On {{subject}}"), "E014", "subject");
  expectFailure(await check("On {{topic}}", "--mode", "safe"), "E013", "approval");
});

test("a flow is checked without a display, against the configured targets", async () => {
  const flow = bridge.file("flow.yaml", "steps:\n  - ask: Hello\n");
  expect(await bridge.json(["run", flow, "--check", "-t", "Demo"])).toMatchObject({ failed: 0, skipped: 1 });
  expectFailure(await bridge.run(["run", flow, "--check"]), "E014", "line 2", "no target is chosen");
  expectFailure(await bridge.run(["run", flow, "--check", "-t", "nowhere"]), "E014", "nowhere");
  expectFailure(await bridge.run(["run", flow, "-t", "demo"]), "E001");
});
