import { expect, test } from "vitest";
import { catalogue } from "../../../src/shared/text/catalogue";
import { plural } from "../../../src/shared/text/format";
import { chooseLocale, locale } from "../../../src/shared/text/locale";

const text = catalogue({
  en: { rows: (count) => plural(count, "# row", "# rows"), ask: { quit: "Quit?" } },
  fr: { rows: (count) => plural(count, "# ligne", "# lignes"), ask: { quit: "Quitter ?" } },
});

test.for([
  [["fr_CA.UTF-8"], "fr-CA"],
  [["", "de-DE", "fr", "en-US"], "fr"],
  [["en-GB", "fr"], "en-GB"],
  [["fry", "C", "ja"], "en"],
  [[], "en"],
])("a system that prefers %j gets %s", ([preferred, chosen]) => {
  chooseLocale(preferred);
  expect(locale()).toBe(chosen);
});

test("texts, plurals and numbers follow the language", () => {
  chooseLocale(["en"]);
  expect([0, 1, 1200].map(text.rows)).toEqual(["0 rows", "1 row", "1,200 rows"]);
  chooseLocale(["fr"]);
  expect([0, 1, 1200].map(text.rows)).toEqual(["0 ligne", "1 ligne", "1\u202f200 lignes"]);
  expect(text.ask.quit).toBe("Quitter\u00a0?");
});
