// A seeded ChatGPT export: words drawn by Zipf's law, with code, punctuation and Chinese mixed in.
import { closeSync, openSync, writeFileSync } from "node:fs";

const common = "the of and to a in is that it for you with as on be this are or can not".split(" ");
const syllables = "ba ce di fo gu ha je ki lo mu na pe qui ro su ta ve wi xo yu zan ter mon lis".split(" ");
const vocabulary = 50_000;
const oddities = ["c++", "foo-bar", "don't", "café", "数据库", '"quoted"'];

/** The word of this rank; a higher rank is rarer. */
export function word(rank) {
  if (rank < common.length) return common[rank];
  let text = "";
  for (let rest = rank + syllables.length; rest > 0; rest = Math.floor(rest / syllables.length)) {
    text += syllables[rest % syllables.length];
  }
  return text;
}

/** Writes conversations of 20 turns each. `length` multiplies the words in a reply. */
export function writeExport(path, conversations, length = 1) {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const words = Array.from({ length: vocabulary }, (_, rank) => word(rank));
  const pick = () =>
    random() < 0.001 ? oddities[Math.floor(random() * oddities.length)] : words[Math.floor(vocabulary ** random()) - 1];
  const sentence = (count) => Array.from({ length: count }, pick).join(" ");
  const file = openSync(path, "w");
  for (let number = 0; number < conversations; number++) {
    const time = 1_700_000_000 + number * 600;
    const mapping = { root: { id: "root", parent: null, message: null } };
    let parent = "root";
    for (let turn = 0; turn < 20; turn++) {
      const [id, role] = [`message-${number}-${turn}`, turn % 2 ? "assistant" : "user"];
      const code = role === "assistant" && random() < 0.15 ? `\n\n\`\`\`python\n${sentence(20)}\n\`\`\`` : "";
      const text = `${sentence(role === "user" ? 20 : Math.floor((60 + random() * 140) * length))}.${code}`;
      const content = { content_type: "text", parts: [text] };
      const message = { id, author: { role }, create_time: time + turn, content, recipient: "all", metadata: {} };
      mapping[id] = { id, parent, message };
      parent = id;
    }
    const about = { id: `conversation-${number}`, title: sentence(4), create_time: time, update_time: time + 20 };
    writeFileSync(file, (number ? ",\n" : "[") + JSON.stringify({ ...about, current_node: parent, mapping }));
  }
  writeFileSync(file, "]");
  closeSync(file);
}
