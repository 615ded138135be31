// Checks that go by the vocabulary alone, and need neither state nor scores.
import type { Role } from "../../shared/content";
import { isShown } from "../dom/layout";
import { queryAll } from "../dom/query";
import { closest } from "../dom/tree";
import { collapseWhitespace } from "../dom/visible-text";
import { authorAttribute, authorWords, challengePage, labels, statusText } from "./vocabulary";

/** The role that an element's own tag, classes and attributes name, if they name just one. */
export function namedRole(element: Element): Role | undefined {
  const attributes = [...element.attributes].filter(
    ({ name, value }) => (/^(class|aria-label|data-.*)$/.test(name) || authorAttribute.test(name)) && value !== "false",
  );
  const text = [
    element.localName,
    ...attributes.flatMap(({ name, value }) =>
      name === "class" ? value.split(/\s+/) : value === "" || value === "true" ? name : value,
    ),
  ]
    .filter((token) => token.length < 60 && !authorWords.misleading.test(token))
    .join(" ")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replaceAll("_", " ")
    .toLowerCase();
  const [user, assistant] = [authorWords.loose.user.test(text), authorWords.loose.assistant.test(text)];
  if (user !== assistant) return user ? "user" : "assistant";
  if (!user) return undefined;
  const [plainUser, plainAssistant] = [authorWords.decisive.user.test(text), authorWords.decisive.assistant.test(text)];
  return plainUser === plainAssistant ? undefined : plainUser ? "user" : "assistant";
}

/** Whether a text only says that a reply is on its way, or when the prompt was sent. */
export function isStatusText(text: string): boolean {
  const words = collapseWhitespace(text);
  return words.length < 60 && statusText.test(words);
}

/** Whether a button's whole label is "Stop", "Stop generating" or the like. */
export function isLabelledStop(button: Element): boolean {
  return labels.stop.test(button.getAttribute("aria-label") ?? button.textContent);
}

/** The button that removes an attachment's chip. */
export function removeButtonIn(chip: Element): Element | undefined {
  const all = queryAll(chip, "button, [role=button]").filter((button) => !closest(button, "a[href]"));
  const removes = (button: Element) =>
    labels.remove.test(`${button.getAttribute("aria-label") ?? ""}${button.textContent.trim()}`);
  return all.find(removes) ?? (all.length === 1 ? all[0] : undefined);
}

export function isChallengePage(): boolean {
  return challengePage.title.test(document.title) || document.querySelector(challengePage.selector) !== null;
}

export function asksForPassword(): boolean {
  return [...document.querySelectorAll("input[type=password]")].some((field) => isShown(field));
}
