import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { ZipFile } from "yazl";
import { importFiles } from "../../../src/main/archive/import/import";
import { searchConversations } from "../../../src/main/archive/search/search";
import { Database } from "../../../src/main/archive/store/database";
import { FileStore } from "../../../src/main/archive/store/file-store";
import { readConversation } from "../../../src/main/archive/store/read-conversation";
import { conversationNamed } from "../../../src/main/archive/store/rows";
import { storeCapture } from "../../../src/main/archive/store/store-capture";
import { textOf } from "../../../src/shared/content";

export const png = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");
export const pngUrl = `data:image/png;base64,${png.toString("base64")}`;

export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();

export function zipOf(entries) {
  const zip = new ZipFile();
  for (const [name, contents] of Object.entries(entries)) {
    zip.addBuffer(Buffer.isBuffer(contents) ? contents : Buffer.from(JSON.stringify(contents)), name);
  }
  zip.end();
  return buffer(zip.outputStream);
}

/** A ChatGPT conversation of alternating turns. A turn is its text, or fields of its message and a `parent`. */
export function chatGpt(id, title, turns, time = 1_700_000_000) {
  const mapping = { root: { id: "root", parent: null, message: null } };
  turns.forEach((turn, index) => {
    const { parent = index ? `m${index - 1}` : "root", parts = [turn], role, ...rest } = turn.parts ? turn : {};
    const author = { role: role ?? (index % 2 ? "assistant" : "user") };
    const message = {
      id: `${id}-m${index}`,
      author,
      create_time: time + index,
      content: { content_type: "text", parts },
    };
    mapping[`m${index}`] = { id: `m${index}`, parent, message: { ...message, ...rest } };
  });
  return { id, title, create_time: time, update_time: time + 100, current_node: `m${turns.length - 1}`, mapping };
}

/** A conversation's turns as indented lines, with `…` after one that is incomplete. */
export function drawing({ turns }) {
  const depths = new Map();
  return turns.map(({ id, parent_id, blocks, complete }) => {
    depths.set(id, (depths.get(parent_id) ?? -1) + 1);
    return `${" ".repeat(depths.get(id))}${textOf(blocks)}${complete ? "" : "…"}`;
  });
}

/** A real archive in this thread, removed when the test ends. */
export function testArchive() {
  const dir = mkdtempSync(join(tmpdir(), "archive-"));
  mkdirSync(join(dir, "files"));
  const store = { db: new Database(join(dir, "history.db")), files: new FileStore(join(dir, "files")) };
  store.db.sqlite.pragma("synchronous = OFF");
  onTestFinished(() => {
    store.db.close();
    rmSync(dir, { recursive: true });
  });
  const warnings = [];
  const show = (id = "c") => readConversation(store, conversationNamed(store.db, id));
  return {
    dir,
    store,
    show,
    all: () => store.db.all("SELECT id FROM conversations ORDER BY pk").map(({ id }) => show(id)),
    tree: (id = "c") => drawing(show(id)),
    count: () => store.db.all("SELECT 1 FROM conversations").length,
    search: (query, filters = {}) => searchConversations(store.db, { query, limit: 0, offset: 0, ...filters }),
    /** A turn is "KEY TEXT", or that with more fields. Keys that start with u are the person's; `…` ends an incomplete one. */
    see: (visit, turns, more = {}) => {
      const captured = turns.map((turn) => {
        const [line, { blocks = [], ...rest } = {}] = [turn].flat();
        const [, key, text, cut] = /^(\S+) (.*?)(…)?$/s.exec(line);
        const role = key.startsWith("u") ? "user" : "assistant";
        return { key, role, complete: !cut, blocks: [{ type: "text", text }, ...blocks], ...rest };
      });
      return storeCapture(store, { target: "site", visit, site_id: "c", from_start: true, turns: captured, ...more });
    },
    warnings,
    import(contents, name = "conversations.json", params = {}) {
      writeFileSync(join(dir, name), Buffer.isBuffer(contents) ? contents : JSON.stringify(contents));
      return importFiles(
        { store: () => store, checkCancelled() {}, report() {}, warn: (message) => warnings.push(message) },
        { files: [join(dir, name)], ...params },
      );
    },
  };
}
