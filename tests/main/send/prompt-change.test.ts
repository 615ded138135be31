import { expect, test } from "vitest";
import { promptChange } from "../../../src/main/send/prompt-change";

const code = 'Fix "this":\n\ndef __init__(*args):\n    return 1';
const prose = "Please write to Margaret about the delivery that was due on Tuesday, and keep it short";
const json = (value) => ` ${JSON.stringify(value)}`;
const escaped = code.replace(/[*_]/g, "\\$&");

const formats = {
  JSON: (text) => json({ messages: [{ content: "Earlier" }, { content: text }] }),
  "JSON in a form": (text) => ` ${new URLSearchParams({ req: JSON.stringify([null, JSON.stringify([text])]) })}`,
  "a query": (text) => `?${new URLSearchParams({ chat: "1", q: text })} `,
  "socket frames": (text) => `2${JSON.stringify(["ping"])}42${JSON.stringify(["say", { text }])}`,
  "a multipart form": (text) =>
    ` --b\r\nContent-Disposition: form-data; name="q"\r\n\r\n${text.replaceAll("\n", "\r\n")}\r\n--b--`,
};

test.for(Object.entries(formats))("a request in %s shows whether the prompt was changed", ([, body]) => {
  expect(promptChange(`${code}\n`, [body(code)], "Pasted text")).toBeUndefined();
  expect(promptChange(code, [body(escaped)], code)).toContain("\\\\_\\\\_init");
  expect(promptChange(code, [body(code.replace("    ", "\u00a0 \u00a0 "))], code)).toContain("\\u00a0");
  expect(promptChange(prose, [body(prose.slice(0, 70))], prose)).toBe("it was cut to 70 of its 86 characters");
  expect(promptChange(prose, [body(prose.replace("Margaret", "[name]"))], prose)).toContain("[name]");
});

test.for([
  ["a title beside the prompt", [json({ title: prose.slice(0, 70) }), json({ text: prose })]],
  ["only a title", [json({ title: `${prose.slice(0, 70)}…` })]],
  ["instructions around the prompt", [json({ text: `Be brief. ${prose} Thanks.` })]],
  ["telemetry", [json({ event: "Please" })]],
])("%s is no change", ([, bodies]) => {
  expect(promptChange(prose, bodies, undefined)).toBeUndefined();
});

test("an editor's document, sent a paragraph at a time, is no change", () => {
  expect(promptChange(`${prose}\nThanks`, [json([{ text: prose }, { text: "Thanks" }])], undefined)).toBeUndefined();
});

test("without a request, the turn shows added escapes and other words, but not rendering or folding", () => {
  expect(promptChange(code, [], escaped)).toBeDefined();
  expect(promptChange(prose, [], prose.replace("Margaret", "someone"))).toContain("someone");
  for (const echo of ["Fix “this”: def **init**(*args): return 1", 'Fix "this":…', "Pasted text.txt", ""])
    expect(promptChange(code, [], echo)).toBeUndefined();
  for (const echo of [`${prose.slice(0, 70)} Show more`, `notes.txt\n${prose}`, `You\n${prose}\n10:42`])
    expect(promptChange(prose, [], echo)).toBeUndefined();
});
