import type { Part, TargetConfig } from "../../shared/config";
import type { Progress } from "../../shared/events";
import type { Signals } from "../../shared/page-calls/chat";
import type { LivePage } from "./live-page";

const essential: Part[] = ["input_box", "send_button", "message_blocks"];

/** The parts in use by fallback that the person should hear of. A site that is still learning has no others. */
function fallbackParts({ learning }: TargetConfig, { guesses }: Signals): Part[] {
  return learning ? [] : essential.filter((part) => guesses?.scores[part] !== undefined);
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

const announced = new WeakMap<LivePage, Set<Part>>();

/** Warns the caller of each fallback that no caller has heard of since the pane opened. */
export function announceFallbacks(page: LivePage, progress: (update: Progress) => void): void {
  const told = announced.get(page) ?? new Set();
  const parts = fallbackParts(page.config, page.signals).filter((part) => !told.has(part));
  const message = fallbackNotice(page.config, page.signals, parts);
  if (!message) return;
  announced.set(page, new Set([...told, ...parts]));
  page.log.warn(message);
  progress({ type: "warning", message, target: page.config.name });
}
