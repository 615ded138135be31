import { expect, test } from "vitest";
import { harmlessUrl } from "../../../src/main/observe/activity";

test.each([
  [
    "https://me:pw@chat.test:8443/api/v2/userProfile/42?key=a'b#token",
    "https://chat.test:8443/api/v2/userProfile/42?…",
  ],
  ["https://chat.test/reset/Zk8xQp3L/main.js", "https://chat.test/reset/…/main.js"],
  ["https://chat.test/c/0ab8b3ac-ee15-4c1d-9f00-1c2d3e4f5a6b", "https://chat.test/c/…"],
  ["https://chat.test/a;jsessionid=abc/me@example.org/it's/9f8e7d6c", "https://chat.test/…/…/…/…"],
  ["data:text/plain,private", "data:…"],
  ["blob:https://chat.test/1", "blob:…"],
])("%s is reported as %s", (url, harmless) => {
  expect(harmlessUrl(url)).toBe(harmless);
});
