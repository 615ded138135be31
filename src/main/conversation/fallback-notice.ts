import type { Part, TargetConfig } from "../../shared/config";
import type { Signals } from "../../shared/page-calls/chat";

const announced: Part[] = ["input_box", "send_button", "message_blocks"];

/** The parts in use by fallback that the person should hear of. A site that is still learning has no others. */
export function fallbackParts({ learning }: TargetConfig, { guesses }: Signals): Part[] {
  return learning ? [] : announced.filter((part) => guesses?.scores[part] !== undefined);
}

export function fallbackNotice(
  config: TargetConfig,
  signals: Signals,
  parts = fallbackParts(config, signals),
): string | undefined {
  if (parts.length === 0) return undefined;
  const listed = parts.map((part) => `${part} (${signals.guesses?.scores[part]?.toFixed(2)})`).join(", ");
  return `${config.name} has changed: using a fallback for ${listed}. Run \`ai-cli-bridge doctor --repair -t ${config.name}\` to keep it.`;
}
