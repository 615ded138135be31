import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { WindowState } from "../../../src/main/window/window-state";

const folder = mkdtempSync(join(tmpdir(), "window-state-"));
const path = join(folder, "window.json");
afterAll(() => rmSync(folder, { recursive: true }));

test.each(["", "{", "null", "[]"])("a damaged file (%j) gives a first run", (contents) => {
  writeFileSync(path, contents);
  expect(new WindowState(path).current).toMatchObject({ theme: "system", layout: { open: [], side: "welcome" } });
});

test("one bad value costs only that value", () => {
  writeFileSync(path, JSON.stringify({ theme: "dark", bounds: "wide", zoom: { demo: 900 } }));
  const state = new WindowState(path);
  state.update({ maximized: true });
  state.flush();
  expect(new WindowState(path).current).toMatchObject({ theme: "dark", maximized: true, zoom: {} });
});
