import { BridgeError, toBridgeError } from "../../shared/errors";
import { DryRunPlan } from "../outcomes";
import type { Run } from "../run";
import { isTerminal } from "../terminal";
import { Conversation, type ChatOptions } from "./conversation";
import { LineEditor } from "./line-editor";
import { SlashCommands } from "./slash-commands";

export async function chat(run: Run, options: ChatOptions): Promise<void> {
  if (!process.stdin.isTTY || !isTerminal(process.stdout) || run.json)
    throw new BridgeError("E014", "chat needs a terminal, and prints no JSON. In a script, use `ask --session NAME`.");
  const conversation = await Conversation.start(run, options);
  const { name, targets, exists } = conversation;
  const editor = new LineEditor(await conversation.earlierPrompts());
  const commands = new SlashCommands(run, conversation, editor);
  run.signal.addEventListener("abort", () => editor.close());
  run.print(`${exists ? "Resuming" : "New"} session ${name} with ${targets.join(", ")}. Try /help; Ctrl-D leaves.`);

  try {
    for (let input; (input = await editor.read()) !== undefined;) {
      if (input.trim() === "") continue;
      editor.remember(input);
      const stop = new AbortController();
      editor.onInterrupt = () => {
        // A second Ctrl-C leaves, in case the site or the app doesn't respond to the first.
        if (stop.signal.aborted) process.exit(130);
        stop.abort();
      };
      try {
        const prompt = await commands.promptOf(input);
        if (prompt !== undefined) await conversation.send(prompt.trimEnd(), stop.signal);
      } catch (error) {
        if (error instanceof DryRunPlan) throw error;
        run.fail(toBridgeError(error));
      }
      // The person has seen the failure and may go on, so it isn't the chat's own.
      if (!run.signal.aborted) process.exitCode = 0;
      run.write("\n");
    }
  } finally {
    editor.close();
  }
  const word = /^[\w.-]+$/.test(name) ? name : JSON.stringify(name);
  if (conversation.exists) run.note(`Resume with: ai-cli-bridge chat --session ${word}`);
}
