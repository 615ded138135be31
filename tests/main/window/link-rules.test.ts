import { expect, test } from "vitest";
import { belongsToSite } from "../../../src/main/targets/site-hosts";
import { looksLikeSignIn, webUrl } from "../../../src/main/window/link-rules";

const site = { base_url: "https://www.chat.test/new", hosts: ["*.cdn.test", "id.test"], login_url: "/enter$" };

test.each([
  ["https://chat.test/c/1", true],
  ["https://cdn.test/", true],
  ["https://a.b.cdn.test/", true],
  ["https://id.test/", true],
  ["https://sub.id.test/", false],
  ["https://notcdn.test/", false],
  ["https://chat.test.other.test/", false],
  ["https://chat.test@other.test/", false],
])("%s belongs to the site: %s", (url, expected) => {
  expect(belongsToSite(new URL(url), site)).toBe(expected);
});

test.each([
  ["https://company.test/start?client_id=1", true],
  ["https://login.company.test/", true],
  ["https://company.test/oauth2/authorize", true],
  ["https://company.test/enter", true],
  ["https://docs.test/guides/oauth", false],
  ["https://blog.test/authors/ann", false],
])("%s looks like a sign-in: %s", (url, expected) => {
  expect(looksLikeSignIn(new URL(url), site)).toBe(expected);
});

test.each(["file:///notes.txt", "javascript:1", "mailto:a@b.test", "app://window/", "nonsense"])(
  "%s is no web address",
  (url) => {
    expect(webUrl(url)).toBeUndefined();
  },
);
