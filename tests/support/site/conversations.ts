import { randomUUID } from "node:crypto";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { math, mathHtml } from "micromark-extension-math";

export interface Turn {
  id: string;
  role: "user" | "assistant";
  /** As typed for the person; Markdown for a reply. */
  text: string;
  thinking?: string;
  extras?: ({ html: string } | { artifact: { title: string; html: string } } | { image: string })[];
  files?: string[];
  /** An error that stays under this turn. */
  error?: string;
  /** Whether the done marker shows under it. */
  done?: boolean;
}

export interface Conversation {
  id: string;
  title: string;
  turns: Turn[];
}

export const newId = () => randomUUID().slice(0, 13);

/** Strings alternate between the person and the assistant; a number makes that many turns. */
export function seedTurns(turns: number | (string | Partial<Turn>)[]): Turn[] {
  const numbered = (_: unknown, index: number) => `${index % 2 ? "Answer" : "Question"} ${Math.floor(index / 2) + 1}`;
  const given = typeof turns === "number" ? Array.from({ length: turns }, numbered) : turns;
  return given.map((turn, index) => ({
    id: newId(),
    role: index % 2 ? "assistant" : "user",
    text: "",
    done: true,
    ...(typeof turn === "string" ? { text: turn } : turn),
  }));
}

const dialect = { extensions: [gfm(), math()], htmlExtensions: [gfmHtml(), mathHtml({ throwOnError: false })] };
const render = (text: string) => (/^[a-z][a-z\d ,]*[a-z\d]$/i.test(text) ? `<p>${text}</p>` : micromark(text, dialect));

/** A turn as the page gets it: a reply comes with its HTML. */
export function forPage(turn: Turn, markdown = true) {
  return { ...structuredClone(turn), html: markdown && turn.role === "assistant" ? render(turn.text) : undefined };
}
