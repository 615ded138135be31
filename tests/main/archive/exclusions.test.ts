import { existsSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { deleteConversations } from "../../../src/main/archive/store/delete";
import { chatGpt, testArchive } from "./fixtures";

const made = (line) => [line, { made_at: Date.now() + 1000 }];
const noAddress = { site_id: undefined };

test("on a site without addresses, a deleted conversation is known by its words, yet a new chat may repeat them", () => {
  const { see, store, count } = testArchive();
  deleteConversations(store, [see("first", ["u1 Hello", "a1 Hi there"], noAddress).id]);
  see("restarted", ["u1 Hello", "a1 Hi **there**"], noAddress);
  see("restarted", ["a1 Hi there", "u2 Loaded later"], { ...noAddress, from_start: false });
  expect(count()).toBe(0);
  see("new", [made("u1 Hello"), made("a1 Hi there")], noAddress);
  expect(count()).toBe(1);
});

test("an address that comes after the deletion is remembered too", () => {
  const { see, store, count } = testArchive();
  deleteConversations(store, [see("first", ["u1 Hello"], noAddress).id]);
  see("first", ["u1 Hello", made("a1 Hi")]);
  see("restarted", ["u1 Hello", "a1 Hi"]);
  expect(count()).toBe(0);
});

test("a deletion holds on its own target, and for an imported conversation on any", async () => {
  const archive = testArchive();
  await archive.import([chatGpt("imported", "Title", ["Hello"])]);
  deleteConversations(archive.store, ["imported", archive.see("first", ["u1 Hello"]).id]);
  expect(archive.see("second", ["u1 Hello"], { site_id: "imported", target: "work" }).id).toBe("");
  expect(archive.see("third", ["u1 Hello"], { target: "other" }).id).not.toBe("");
});

test("a prompt made while history was off is not taken for a later one with the same words", () => {
  const { see, tree } = testArchive();
  see("first", ["u1 continue", "a1 Secret"], { history_off_until: Date.now() - 1000 });
  see("first", ["u1 continue", "a1 Secret", made("u2 continue"), made("a2 Public")], { title: "About the secret" });
  see("second", ["u1 continue", "a1 Secret"]);
  see("third", ["u1 continue", "a1 Secret", "u2 continue", "a2 Public", "u3 From my phone"]);
  expect(tree()).toEqual(["continue", " Public", "  From my phone"]);
});

test("deleting removes the copies of the archive that a killed backup or recovery left", () => {
  const { store, see } = testArchive();
  const { id } = see("v", ["u1 Hello", "a1 Hi"]);
  const inUse = store.files.scratchPath();
  const deadPid = String(2 ** 22 + 1);
  const left = [inUse.replace(`/${process.pid}-`, `/${deadPid}-`), `${store.db.path}.recovering-${deadPid}`];
  for (const path of [inUse, ...left]) writeFileSync(path, "Hello");
  deleteConversations(store, [id]);
  expect([inUse, ...left].filter(existsSync)).toEqual([inUse]);
});
