import type { ParsedParams, Result } from "../../shared/methods";
import type { Pane } from "../panes/pane";
import { documentsOf, withoutPassword } from "./documents";

const ranks: Record<string, number> = { debug: 0, trace: 0, info: 1, warning: 2, error: 3, assert: 3 };
const rankOf = (level: string) => ranks[level] ?? 1;

/** The texts without the passwords that the page's fields hold now. */
export async function withoutPasswords(pane: Pane, given: string[], signal: AbortSignal): Promise<string[]> {
  let texts = given.map(withoutPassword);
  for (const { script } of await documentsOf(pane, signal)) texts = await script.call("withoutSecrets", texts, signal);
  return texts;
}

export async function consoleMessages(
  pane: Pane,
  { level, limit }: ParsedParams<"console">,
  signal: AbortSignal,
): Promise<Result<"console">> {
  const messages = pane.console.filter((message) => rankOf(message.level) >= rankOf(level)).slice(-limit);
  const texts = await withoutPasswords(
    pane,
    messages.map(({ text }) => text),
    signal,
  );
  return messages.map((message, index) => ({ ...message, text: texts[index] ?? "" }));
}
