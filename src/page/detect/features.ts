import { authorAttribute, featureWords, splitWords } from "./vocabulary";
import { costs } from "./weights";

/** One thing about an element that CSS can name. The lower its cost, the likelier it is to last. */
export interface Feature {
  css: string;
  cost: number;
}

/** `message-2` is likelier to count the turns than to name a kind of them. */
const numbered = /[-_]\d{1,2}$/;
const testId = /^data-(test-?id|test|cy|qa)$/;

/** Whether a name was made by a build tool or at run time, and so will change. */
export function isGenerated(name: string): boolean {
  if (/^[_:«]|^(css|sc|jsx|svelte|emotion|astro|radix|headlessui|bits|mantine|react-aria)-|^jss\d/.test(name))
    return true;
  return name
    .split(/[-_\s]+/)
    .some(
      (word) =>
        (word.length >= 5 && /\d/.test(word)) ||
        /\d{3}|^[a-f]{6,}$|[b-df-hj-np-tv-xz]{6}/.test(word) ||
        (word.length <= 8 && /[a-z][A-Z]{2}[a-z]|[a-z][A-Z][a-z]?[A-Z]|[a-z][A-Z]$/.test(word)),
    );
}

const quoted = (value: string) => `"${value.replace(/["\\]/g, "\\$&")}"`;

function costOf(name: string, base: number): number {
  const words = splitWords(name);
  return (
    base -
    (featureWords.descriptive.test(words) ? costs.descriptiveBonus : 0) -
    (featureWords.author.test(words) ? costs.authorBonus : 0) +
    name.length / 200
  );
}

/** The element's features, cheapest first. `transient` admits those that say a reply is in progress. */
export function featuresOf(element: Element, transient = false): Feature[] {
  const features: Feature[] = [];
  const isStable = (name: string) =>
    !featureWords.state.test(splitWords(name)) && (transient || !featureWords.busy.test(splitWords(name)));
  const add = (css: string, cost: number) => features.push({ css, cost });
  const tag = CSS.escape(element.localName);
  if (tag.includes("-")) add(tag, costOf(tag, costs.named));
  else if (/^(article|main|form|textarea|footer)$/.test(tag)) add(tag, costs.plain);

  for (const { name, value } of element.attributes) {
    const exact = `[${CSS.escape(name)}=${quoted(value)}]`;
    const readable = /^\p{L}[\p{L} _.…,!?'-]{0,48}$/u.test(value) && !isGenerated(value);
    if (name === "class" || /[:@]/.test(name)) continue;
    if (name === "id") {
      if (readable && isStable(value)) add(`#${CSS.escape(value)}`, costOf(value, costs.named));
    } else if (testId.test(name)) {
      const stem = /^([a-z_-]{4,}[-_])[\da-f-]*\d[\da-f-]*$/i.exec(value)?.[1];
      if (stem) add(`[${name}^=${quoted(stem)}]`, costOf(stem, costs.named));
      else if (readable) add(exact, costOf(value, costs.named - 0.5));
    } else if (name.startsWith("data-") || /^(variant|part)$/.test(name) || authorAttribute.test(name)) {
      if (/^data-(message|msg|turn)-?(id|key|index)$/.test(name)) add(`[${name}]`, costs.named);
      else if (featureWords.volatile.test(name) || isGenerated(name) || !isStable(`${name} ${value}`)) continue;
      else if (readable || value === "") add(exact, costOf(`${name} ${value}`, costs.named + 1));
    } else if (name === "aria-label" || name === "title") {
      if (readable) add(exact, costOf(value, costs.named + 1.5));
    } else if (name === "contenteditable") add(`[contenteditable]:not([contenteditable="false"])`, costs.plain);
    else if (/^(role|name|type)$/.test(name) && readable) add(tag + exact, costOf(value, costs.plain));
    else if (name === "aria-busy" && value === "true" && transient) add(exact, costs.named);
    else if (name === "placeholder" && readable) add(exact, costs.plain + 1);
  }
  for (const name of element.classList) {
    if (/[^\w-]/.test(name)) continue;
    // A CSS module's class keeps its author's name in front of the hash.
    const stem = /^(_?[a-z][a-z_-]{3,}?_{1,2})[\w-]{5,8}(_\d+)?$/i.exec(name)?.[1];
    if (featureWords.utility.test(name) && !featureWords.descriptive.test(splitWords(name))) {
      if (!/^(opacity|transition|duration|delay|translate|scale|min-h)/.test(name))
        add(`.${CSS.escape(name)}`, costs.utility - (/end|start|auto|reverse|^bg-/.test(name) ? 1 : 0));
    } else if (numbered.test(name)) add(`.${CSS.escape(name)}`, costs.hashed);
    else if (!isGenerated(name)) {
      if (isStable(name))
        add(
          `.${CSS.escape(name)}`,
          featureWords.generic.test(name) ? costs.utility - 1 : costOf(name, costs.named + 0.5),
        );
    } else if (stem && !isGenerated(stem.replace(/^_/, ""))) {
      if (isStable(stem)) add(`[class*=${quoted(stem)}]`, costOf(stem, costs.named + 1));
    } else add(`.${CSS.escape(name)}`, costs.hashed);
  }
  return features.sort((a, b) => a.cost - b.cost);
}
