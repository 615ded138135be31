/** For each CLI command that an error may suggest, the advice to give in the window. The first match counts. */
const advice: [RegExp, string][] = [
  [/^login/, "If the site won't let you in here, choose “Sign in with your browser”."],
  [/^doctor --repair/, "Repair keeps it."],
  [/^doctor --startup/, "Fix the file, then retry."],
  [/^(doctor|teach)/, "Run doctor in its settings, or choose “Teach this site” in its pane's menu."],
  [/^wait/, "Look at its pane."],
];

/** An error's last sentence may name a command to run. This says what to do in the window instead. */
export function withWindowAdvice(message: string): string {
  return message.replace(
    /(?<=\. )[A-Z][^.`]*`ai-cli-bridge ([^`]+)`.*$/,
    (sentence, command: string) => advice.find(([pattern]) => pattern.test(command))?.[1] ?? sentence,
  );
}
