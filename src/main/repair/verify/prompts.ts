/**
 * What `verify` sends. A model may paraphrase and a test backend only repeats the prompt, so each prompt holds a sample
 * of the answer that it asks for, and no check depends on the answer's wording alone.
 */
export const prompts = {
  /** Its first line has the characters that rich composers tend to escape or replace. */
  sample: [
    'A test (a_b, 2 * 3, "é"). Repeat this as rendered Markdown:',
    "**Amber**",
    "- birch\n- cedar",
    "```js\nlet x = 1;\n```",
    "| A | B |\n|---|---|\n| 1 | 2 |",
    "The end.",
  ].join("\n\n"),
  attach: "A test. Which word is in the attached file?",
  /** Even a repetition of it takes long enough to be stopped. */
  long: `A test. Count to 800 in words, after this start: ${Array.from({ length: 300 }, (_, index) => index + 1).join(", ")}. End with the word Finis.`,
  background: "A test. Reply with the word ready.",
};

/** Whether a reply to the long prompt has run to its end. */
export const reachedEnd = (text: string) => /finis\W*$/i.test(text);

export const attachment = { name: "bridge-test.txt", word: "marigold" };
