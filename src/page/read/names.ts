/** What an element's classes and test ids say that it is. Sites differ in their markup, but hardly in these words. */
export type Name =
  | "unseen"
  | "chrome"
  | "label"
  | "busy"
  | "thinking"
  | "prose"
  | "body"
  | "text"
  | "header"
  | "icon"
  | "code"
  | "language"
  | "link"
  | "pager";

const wrapper = "(-(root|container|wrapper|wrap|row|bar|area|box|group|section|block|panel))?";
const ending = (words: string) => new RegExp(`(^|-)(${words})${wrapper}$`);

const patterns: [Name, RegExp][] = [
  ["unseen", /^(sr-only|(cdk-)?visually-?hidden|screen-?reader(-only|-text)?|a11y-hidden|offscreen)$/],
  ["chrome", ending("avatar(-fallback)?|toolbar|tool-bar|actions|action-bar|action-buttons|tooltip|branch-picker")],
  ["chrome", /(^|-)(typing|loading|streaming)-indicator$|^material-(icons|symbols)/],
  [
    "label",
    ending(
      "author|sender|speaker|who|role|name|username|nickname|byline|time|timestamp|date|meta|metadata|stats|statistics|" +
        "usage|tokens|status|info|header|footer|label|badge|controls|buttons|feedback|disclaimer|suggestions|follow-?ups",
    ),
  ],
  ["busy", /(^|-)(cursor|caret|dots?)$|(^|-)(typing|loading|loader|spinner|skeleton|shimmer|processing)(-|$)/],
  ["thinking", ending("(think|thinking|thoughts?|reasoning)(-(content|text|body|part|process|details))?")],
  ["prose", /^prose$|(^|-)markdown$|(^|-)(markdown|md)-(body|content|root|container|render(er|ed)?)$/],
  // Mostly `md` is a size, as in `rounded-md`.
  ["prose", /(^|(^|-)(message|msg|chat|reply|answer|response|content|bubble)-)md$/],
  ["body", /^(content|body|text)$|(^|-)(bubble|(message|msg|reply|answer|response)-(content|text|body))$/],
  ["text", /(^|-)(content|body|text|reply|answer|response|message)$/],
  ["header", /(^|-)(header|head|banner|lang|language|label|title|toolbar|filename)(-|$)/],
  ["code", /(^|-)(code|codespan|code-inline)$/],
  ["language", /(^|-)(lang|language)(-(name|label|text|tag|badge|indicator))?$/],
  ["link", /(^|-)link(-text)?$/],
  ["pager", /(^|-)(pagination|paginator|pager)(-|$)/],
  ["icon", /(^|-)(icon|favicon|logo|avatar|emoji)(-|$)|^rounded-full$/],
];

/** A state or a utility class, which says nothing of what the element is. */
const stateOrUtility = /(^|-)(has|with|without|no|not|is|show|hide|enable|contains|after|from)-|[:[/]/;
const attributes = ["class", "data-testid", "data-test-id", "data-slot", "data-message-part-type", "part"];
const known = new Map<string, Name[]>();

export function isNamed(element: Element, name: Name): boolean {
  if (element.localName.includes("-") && namesIn(element.localName).includes(name)) return true;
  if (!element.hasAttributes()) return false;
  return attributes.some((attribute) => {
    const value = element.getAttribute(attribute);
    return value !== null && namesIn(value).includes(name);
  });
}

function namesIn(value: string): Name[] {
  let names = known.get(value);
  if (!names) {
    const words = value.split(/\s+/).map((word) =>
      word
        .replace(/[-_]+(?=[a-zA-Z]*\d|[a-z]+[A-Z]\w*[A-Z])[a-zA-Z\d]{5,8}$/, "")
        .replace(/([a-z])([A-Z])/g, "$1-$2")
        .replace(/[-_]+/g, "-")
        .toLowerCase(),
    );
    const telling = words.filter((word) => !stateOrUtility.test(word));
    names = patterns.filter(([, pattern]) => telling.some((word) => pattern.test(word))).map(([name]) => name);
    if (known.size > 5000) known.clear();
    known.set(value, names);
  }
  return names;
}
