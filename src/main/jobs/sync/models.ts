import type { LivePage } from "../../conversation/live-page";
import type { Turn } from "../../conversation/transcript";

/**
 * Runs work that scrolls through a conversation, and notes the model of each reply that names one. Sites unmount the
 * turns that are out of view, so each is asked as soon as it shows.
 */
export async function withModels<Value>(page: LivePage, signal: AbortSignal, work: () => Promise<Value>) {
  const { transcript, pane, config } = page;
  const reads = new Map<Turn, Promise<unknown>>();
  const read = async (turn: Turn) => {
    const model = await pane.call("modelOfTurn", { ref: turn.ref, attributes: config.model_attribute }, signal);
    if (model) transcript.setModel([turn], model);
  };
  const readMounted = () => {
    for (const turn of transcript.turns) {
      // A reply is worth keeping without its model, so a failed read is passed over.
      if (turn.role === "assistant" && turn.mounted && !reads.has(turn))
        reads.set(
          turn,
          read(turn).catch(() => {}),
        );
    }
  };
  readMounted();
  const stopReading = page.changed.on(readMounted);
  const value = await work().finally(stopReading);
  await Promise.all(reads.values());
  return value;
}
