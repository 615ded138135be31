/** One thing about an element that CSS can name. The lower its cost, the likelier it is to last. */
export interface Feature {
  css: string;
  cost: number;
}

export const costs = { telling: 1, named: 3, plain: 5, utility: 8, hashed: 20 };

const telling =
  /\b(user|human|assistant|bot|ai|model|message|msg|turn|reply|response|answer|query|question|prompt|bubble|send|submit|stop|composer|input|editor|chat)\b/;
const author = /\b(user|human|assistant|bot|ai|send|stop)\b/;
const state =
  /\b(active|focus(ed)?|hover(ed)?|selected|current|open|closed|disabled|enabled|empty|blank|first|last|latest|newest|top|middle|bottom|odd|even|new|streaming|pending|running|done|completed?|finished|(un)?stable|animated?|animation|fade|enter|appear|visible|hidden|dirty|touched|pristine|(in)?valid|ng|has|is(?! (user|bot|ai|assistant|me|own))|dark|light)\b/;
const busy = /\b(loading|typing|busy|generating|thinking)\b/;
const utility =
  /^-?((flex|grid|block|inline|relative|absolute|fixed|sticky|group|peer|contents|truncate|border|rounded|shadow|grow|shrink|transition|outline|ring|container|row|col|clearfix|antialiased|italic|underline)($|-)|([mp][trblxyse]?|[whzd]|min|max|size|gap|space|text|font|bg|items|justify|self|place|align|overflow|whitespace|break|leading|tracking|opacity|cursor|pointer|select|duration|delay|ease|inset|left|right|resize|order|fill|stroke|from|to|scroll|backdrop|translate|scale|origin|float|basis|wrap)-)/;
const commonplace = /^(left|right|start|end|text|content|item|wrapper|box|card|inner|outer|body|main)$/i;
/** `message-2` is likelier to count the turns than to name a kind of them. */
const numbered = /[-_]\d{1,2}$/;
const testId = /^data-(test-?id|test|cy|qa)$/;
const passing = /^data-(.*-)?(state|status|id|key|index|time|timestamp|placeholder|v-\w+|value|text|content|theme)$/;

/** `chatInput_root` as `chat input root`. */
export function wordsIn(text: string): string {
  return text
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .toLowerCase();
}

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
  const words = wordsIn(name);
  return base - (telling.test(words) ? 1.5 : 0) - (author.test(words) ? 0.5 : 0) + name.length / 200;
}

/** The element's features, cheapest first. `transient` admits those that say a reply is in progress. */
export function featuresOf(element: Element, transient = false): Feature[] {
  const features: Feature[] = [];
  const lasts = (name: string) => !state.test(wordsIn(name)) && (transient || !busy.test(wordsIn(name)));
  const add = (css: string, cost: number) => features.push({ css, cost });
  const tag = CSS.escape(element.localName);
  if (tag.includes("-")) add(tag, costOf(tag, costs.named));
  else if (/^(article|main|form|textarea|footer)$/.test(tag)) add(tag, costs.plain);

  for (const { name, value } of element.attributes) {
    const exact = `[${CSS.escape(name)}=${quoted(value)}]`;
    const wordy = /^\p{L}[\p{L} _.…,!?'-]{0,48}$/u.test(value) && !isGenerated(value);
    if (name === "class" || /[:@]/.test(name)) continue;
    if (name === "id") {
      if (wordy && lasts(value)) add(`#${CSS.escape(value)}`, costOf(value, costs.named));
    } else if (testId.test(name)) {
      const stem = /^([a-z_-]{4,}[-_])[\da-f-]*\d[\da-f-]*$/i.exec(value)?.[1];
      if (stem) add(`[${name}^=${quoted(stem)}]`, costOf(stem, costs.named));
      else if (wordy) add(exact, costOf(value, costs.named - 0.5));
    } else if (name.startsWith("data-") || /^(from|sender|author|variant|part|is-?user)$/.test(name)) {
      if (/^data-(message|msg|turn)-?(id|key|index)$/.test(name)) add(`[${name}]`, costs.named);
      else if (passing.test(name) || isGenerated(name) || !lasts(`${name} ${value}`)) continue;
      else if (wordy || value === "") add(exact, costOf(`${name} ${value}`, costs.named + 1));
    } else if (name === "aria-label" || name === "title") {
      if (wordy) add(exact, costOf(value, costs.named + 1.5));
    } else if (name === "contenteditable") add(`[contenteditable]:not([contenteditable="false"])`, costs.plain);
    else if (/^(role|name|type)$/.test(name) && wordy) add(tag + exact, costOf(value, costs.plain));
    else if (name === "aria-busy" && value === "true" && transient) add(exact, costs.named);
    else if (name === "placeholder" && wordy) add(exact, costs.plain + 1);
  }
  for (const name of element.classList) {
    if (/[^\w-]/.test(name)) continue;
    // A CSS module's class keeps its author's name in front of the hash.
    const stem = /^(_?[a-z][a-z_-]{3,}?_{1,2})[\w-]{5,8}(_\d+)?$/i.exec(name)?.[1];
    if (utility.test(name) && !telling.test(wordsIn(name))) {
      if (!/^(opacity|transition|duration|delay|translate|scale|min-h)/.test(name))
        add(`.${CSS.escape(name)}`, costs.utility - (/end|start|auto|reverse|^bg-/.test(name) ? 1 : 0));
    } else if (numbered.test(name)) add(`.${CSS.escape(name)}`, costs.hashed);
    else if (!isGenerated(name)) {
      if (lasts(name))
        add(`.${CSS.escape(name)}`, commonplace.test(name) ? costs.utility - 1 : costOf(name, costs.named + 0.5));
    } else if (stem && !isGenerated(stem.replace(/^_/, ""))) {
      if (lasts(stem)) add(`[class*=${quoted(stem)}]`, costOf(stem, costs.named + 1));
    } else add(`.${CSS.escape(name)}`, costs.hashed);
  }
  return features.sort((a, b) => a.cost - b.cost);
}
