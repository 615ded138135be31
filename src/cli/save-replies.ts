import { accessSync, constants, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder } from "../node/private-files";
import { textOf } from "../shared/content";
import { fileOfBlock } from "../shared/file-names";
import type { Reply } from "../shared/methods/chat";

/** Makes the folder, so that one which can't be written is found out before anything is sent. */
export function prepareFolder(folder: string): void {
  makeFolder(folder);
  accessSync(folder, constants.W_OK);
}

/**
 * Writes a reply as TARGET.md, with its artifacts and images beside it, and replaces no file. Returns the paths, and
 * how many blocks had no contents to write.
 */
export function saveReply(folder: string, reply: Reply): { paths: string[]; missing: number } {
  const others = reply.blocks.filter(({ type }) => type !== "text");
  const extras = others.flatMap((block) => fileOfBlock(block) ?? []);
  const text = textOf(reply.blocks);
  const files = [
    ...(text ? [{ suffix: "md", contents: `${text}\n` }] : []),
    ...(reply.data === undefined ? [] : [{ suffix: "json", contents: `${reply.text}\n` }]),
    ...extras.map(({ name, contents }, index) => ({ suffix: `${index + 1}-${name}`, contents })),
  ];
  const stem = freeStem(
    folder,
    [reply.target, reply.role, reply.status === "partial" && "partial"].filter(Boolean).join("-"),
  );
  const paths = files.map(({ suffix, contents }) => {
    const path = join(folder, `${stem}.${suffix}`);
    writeFileSync(path, contents, { flag: "wx" });
    return path;
  });
  return { paths, missing: others.length - extras.length };
}

function freeStem(folder: string, wanted: string): string {
  const taken = new Set(readdirSync(folder).map((name) => name.split(".")[0]?.toLowerCase()));
  for (let count = 1; ; count++) {
    const stem = count === 1 ? wanted : `${wanted}-${count}`;
    if (!taken.has(stem)) return stem;
  }
}
