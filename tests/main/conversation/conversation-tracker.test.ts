import { expect, test } from "vitest";
import { ConversationTracker } from "../../../src/main/conversation/conversation-tracker";
import { loadableUrl, siteIdOf } from "../../../src/main/conversation/conversation-url";

const config = { base_url: "https://chat.test/" };

/** Turns are written `1u:text`: the element's ref, the role and the text. */
function pane() {
  const tracker = new ConversationTracker((url) => siteIdOf(url, config));
  let now = 0;
  const show = (path, turns, navigation = "push") => {
    const readings = turns?.map((turn) => {
      const [, ref, role, text] = /^(\d+)([ua]):(.*)$/.exec(turn);
      return { ref: Number(ref), role: role === "u" ? "user" : "assistant", blocks: [{ type: "text", text }] };
    });
    const signals = { url: `https://chat.test${path}`, title: "", navigation };
    tracker.apply({ signals, order: readings?.map(({ ref }) => ref), turns: readings ?? [], poke: 0 }, (now += 100));
    return tracker.transcript;
  };
  const texts = () => tracker.transcript.turns.map(({ content }) => content.blocks[0].text);
  return { tracker, show, texts };
}

test("turns that the site unmounts stay, and older ones join in order", () => {
  const { show, texts } = pane();
  show("/c/1", ["3u:c", "4a:d"]);
  show("/c/1", ["4a:d", "5u:e", "6a:f"]);
  show("/c/1", ["7u:a", "8a:b", "9u:c", "10a:d"]);
  expect(texts()).toEqual(["a", "b", "c", "d", "e", "f"]);
});

test("saying the same thing twice gives two turns, even when the site redraws a window of them", () => {
  const { show, texts } = pane();
  show("/c/1", ["1u:go", "2a:ok", "3u:go", "4a:ok"]);
  show("/c/1", ["5a:ok", "6u:go", "7a:ok", "8u:go"]);
  show("/c/1", ["9u:go", "10a:ok", "11u:go", "12a:ok"]);
  expect(texts()).toEqual(["go", "ok", "go", "ok", "go", "ok"]);
});

test("rows that a list reuses for other turns are not taken for edits", () => {
  const { show, texts } = pane();
  show("/c/1", ["1u:a", "2a:b", "3u:c", "4a:d"]);
  show("/c/1", ["1u:c", "2a:d", "3u:e", "4a:f"]);
  expect(texts()).toEqual(["a", "b", "c", "d", "e", "f"]);
});

test("an edit replaces the rest of the thread", () => {
  const { show, texts } = pane();
  show("/c/1", ["1u:a", "2a:b", "3u:c", "4a:d"]);
  show("/c/1", ["1u:a", "2a:b", "5u:other"]);
  expect(texts()).toEqual(["a", "b", "other"]);
});

test("a new chat that gets its URL late stays one conversation, through a page load too", () => {
  const { tracker, show } = pane();
  tracker.expectReply({ prompt: "hi" });
  const first = show("/", ["1u:hi"]);
  tracker.newDocument();
  show("/c/7", []);
  expect(show("/c/7", ["1u:hi", "2a:hello"])).toBe(first);
  expect(first).toMatchObject({ siteId: "7", fromStart: true });
});

test("a draft's address that the first prompt turns into a conversation's is the same conversation", () => {
  const { tracker, show } = pane();
  const draft = show("/compose/d41", []);
  tracker.expectReply({ prompt: "hi", before: new Set() });
  show("/compose/d41", ["1u:hi"]);
  expect(show("/c/7", ["2u:hi", "3a:hello"])).toBe(draft);
  expect(draft.siteId).toBe("7");
});

test("turns that linger under another conversation's URL are not that conversation's", () => {
  const { show, texts } = pane();
  const first = show("/c/1", ["1u:a", "2a:b"]);
  expect(show("/c/2")).not.toBe(first);
  expect(texts()).toEqual([]);
  show("/c/2", ["3u:x", "4a:y"]);
  expect([first.siteId, texts()]).toEqual(["1", ["x", "y"]]);
});

test("nor are they when the site draws them anew while it loads", () => {
  const { show, texts } = pane();
  show("/c/1", ["1u:a", "2a:b"]);
  show("/c/2", ["3u:a", "4a:b"]);
  expect(texts()).toEqual([]);
});

test("turns that show before their URL does belong to that URL", () => {
  const { show, texts } = pane();
  const first = show("/c/1", ["1u:a", "2a:b"]);
  show("/c/1", ["3u:x", "4a:y"]);
  expect([show("/c/2").siteId, texts()]).toEqual(["2", ["x", "y"]]);
  expect(first.turns.map(({ signature }) => signature)).toEqual(["a", "b"]);
});

test("a chat with no URL gives back an id that turns out to be another's", () => {
  const { show } = pane();
  const first = show("/", ["1u:a", "2a:b"]);
  show("/c/2");
  expect(show("/c/2", ["3u:x", "4a:y"])).not.toBe(first);
  expect(first.siteId).toBeUndefined();
});

test("a new id that the conversation has gone on under is kept when its first prompt is edited", () => {
  const { show } = pane();
  const first = show("/", ["1u:a", "2a:b"]);
  show("/c/2", undefined, "replace");
  show("/c/2", ["1u:a", "3a:again"]);
  expect(show("/c/2", ["4u:edited"])).toMatchObject({ siteId: "2", fromStart: true });
  expect(first.siteId).toBe("2");
});

test("a reply that appears after a click on another conversation doesn't make that id its own", () => {
  const { tracker, show } = pane();
  tracker.expectReply({});
  const first = show("/", ["1u:a"]);
  show("/c/2");
  show("/c/2", ["1u:a", "2a:b"]);
  show("/c/2", ["3u:x", "4a:y"]);
  expect(first.siteId).toBeUndefined();
});

test("on a site with no conversation URLs, an emptied thread is a new chat", () => {
  const { show, texts } = pane();
  const first = show("/", ["1u:hi", "2a:old"]);
  show("/", []);
  expect(show("/", ["3u:hi"])).not.toBe(first);
  expect(texts()).toEqual(["hi"]);
});

test.each([
  ["Acme", ""],
  ["Sorting - a guide - Acme", "Sorting - a guide"],
  ["Acme | Sorting", "Sorting"],
])("under the page title %j, the conversation's is %j", (title, own) => {
  const { tracker } = pane();
  for (const signals of [
    { url: "https://chat.test/", title: "Acme" },
    { url: "https://chat.test/c/1", title },
  ]) {
    tracker.apply({ signals: { ...signals, composer: "ready" }, turns: [] }, 0);
  }
  expect(tracker.transcript.title).toBe(own);
});

test.each([
  ["/", undefined],
  ["/new?model=x", undefined],
  ["/en/chat", undefined],
  ["/new-session?draftId=41", undefined],
  ["/c/ab", "ab"],
  ["/?conversation=12", "12"],
  ["/#/chat/k3j", "k3j"],
  ["/g/x/0b9c7a52-1111-4222-8333-444455556666/view", "0b9c7a52-1111-4222-8333-444455556666"],
])("the site's id at %s is %s", (path, id) => {
  expect(siteIdOf(`https://chat.test${path}`, config)).toBe(id);
});

test.each(["file:///etc/hostname", "javascript:1", "builtin://demo/", "two words"])("a pane won't load %s", (url) => {
  expect(() => loadableUrl(url, config)).toThrow(/not a web address/);
});
