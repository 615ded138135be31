import { expect, test } from "vitest";
import { rangeOf } from "../../../src/main/archive/search/dates";

const now = new Date("2026-03-15T12:00");
const at = (time) => new Date(time).getTime();

test.each([
  ["7d", "2026-03-08T12:00"],
  ["2 weeks ago", "2026-03-01T12:00"],
  ["3h", "2026-03-15T09:00"],
  ["1y", "2025-03-15T12:00"],
  ["yesterday", "2026-03-14T00:00"],
  ["March", "2026-03-01T00:00"],
  ["apr", "2025-04-01T00:00"],
  ["février 2024", "2024-02-01T00:00"],
])("since %s is %s", (since, time) => {
  expect(rangeOf({ since }, now).since).toBe(at(time));
});

test("a month before the 31st is the last day of a shorter month", () => {
  expect(rangeOf({ since: "1m" }, new Date("2026-03-31T12:00")).since).toBe(at("2026-02-28T12:00"));
});

test("a month lasts to its end, and a range of months runs forwards", () => {
  const range = { since: at("2025-03-01T00:00"), until: at("2025-05-01T00:00") - 1 };
  expect(rangeOf({ since: "march", until: "april" }, now)).toEqual(range);
});

test.each(["", "7", "jui", "marching", "2026-02-30", "2026-03-01T25:00"])("%j is refused", (since) => {
  expect(() => rangeOf({ since }, now)).toThrow("is not a date");
});
