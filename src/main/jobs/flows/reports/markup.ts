import type { FlowResult, StepResult } from "../../../../shared/methods/flows";

/** Text for an element or an attribute of XML or HTML. XML has no way to write most control characters. */
export function escaped(text: string): string {
  return text
    .replace(/[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "\ufffd")
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

export const seconds = (ms: number) => (ms / 1000).toFixed(3);

/** A flow's error, with the value that failed a check. */
export function failureText({ error }: FlowResult): string {
  const actual = error?.details?.actual;
  return `${error?.code} ${error?.message}${typeof actual === "string" ? `\nIt saw: ${actual.slice(0, 4000)}` : ""}`;
}

/** What a step came to, in a few words. */
export function outcomeOf({ items, holds, pass }: StepResult): string {
  const words = [
    pass !== undefined && `pass ${pass}`,
    items !== undefined && `${items} ${items === 1 ? "item" : "items"}`,
    holds !== undefined && (holds ? "holds" : "does not hold"),
  ];
  return words.filter(Boolean).join(", ");
}
