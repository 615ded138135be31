import { expect, test } from "vitest";
import { explain, problemOf, withoutCommands } from "../../src/renderer/kit/problem";
import { BridgeError, errorCodes, toBridgeError } from "../../src/shared/errors";
import { chooseLocale } from "../../src/shared/text/locale";

/** As the window gets it: through IPC, or from the archive. */
const travelled = (...made) => JSON.parse(JSON.stringify(new BridgeError(...made)));

test("an error is worded by its cause, with the button that mends it", () => {
  const error = travelled("signed_out", "alpha is signed out. Run `ai-cli-bridge login alpha`.");
  chooseLocale(["fr"]);
  expect(explain(error, "Alpha")).toEqual({
    lead: expect.stringMatching(/^Alpha vous demande de vous connecter/),
    remedy: "sign_in",
  });
});

test("only a limit is called one, and the site's words are quoted", () => {
  chooseLocale(["en"]);
  const refusal = (details) => problemOf(travelled("E011", "alpha refused.", details), "Alpha");
  expect(refusal({ words: "Back at 5", limit: true })).toBe("Alpha has reached a usage limit. It says: “Back at 5”");
  expect(refusal({ words: "Oops" })).toBe("Alpha refused. It says: “Oops”");
});

test("a reply whose end a look-up could not confirm is said to be in doubt", () => {
  chooseLocale(["fr"]);
  const error = travelled("E012", "alpha's reply may be incomplete.", { unconfirmed: true });
  expect(problemOf(error, "Alpha")).toMatch(/^Alpha .* peut-être incomplète\.$/);
});

test("a flow's failed check is French in Jobs too", () => {
  chooseLocale(["fr"]);
  const error = travelled("E012", '/a/b.yaml, line 9: Expected the value to equal "6".', {
    file: "/a/b.yaml",
    line: 9,
  });
  expect(problemOf(error)).toMatch(/^b\.yaml pose un problème à la ligne 9\. La valeur devait être «\s6\s»\.$/);
});

test("a file's problem names the file", () => {
  chooseLocale(["en"]);
  const row = travelled("E014", "/a/rows.csv, line 3: the row is empty. Use another --out.", {
    file: "/a/rows.csv",
    line: 3,
  });
  expect(problemOf(row)).toBe("rows.csv has a problem on line 3. The row is empty.");
  const denied = toBridgeError(Object.assign(new Error(), { code: "EACCES", path: "/a/out" }));
  expect(explain(denied)).toEqual({ lead: "You have no permission to use out.", remedy: "file" });
});

test.for(["en", "fr"])("no code, key or command leads a message in %s", (language) => {
  chooseLocale([language]);
  for (const code of Object.keys(errorCodes)) {
    const said = problemOf(travelled(code, `${code} selectors.input_box is wrong. Run \`ai-cli-bridge doctor\`.`));
    expect(said).toMatch(/^\p{Lu}[^_]*\. .*input_box is wrong\.$/u);
    expect(said).not.toContain(code);
  }
});

test.for([
  ["It is busy. Let it finish, or use another --out.", "It is busy. Let it finish."],
  ["No target is open. Choose one with -t.", "No target is open."],
  ["my--notes.csv is e-mail. Save it as CSV.", "my--notes.csv is e-mail. Save it as CSV."],
])("advice for the command line is left out of %j", ([message, rest]) => {
  expect(withoutCommands(message)).toBe(rest);
});
