import type { Caller } from "../../shared/caller";
import { BridgeError } from "../../shared/errors";
import type { Result } from "../../shared/methods";
import { arrive } from "../conversation/navigation";
import { listEfforts } from "../send/effort";
import { listModels, mayHavePicker } from "../send/model-picker";
import { offersTemporaryChat } from "../send/temporary-chat";
import { toolsOf } from "../send/tools";
import type { Chat } from "./chat";

/** Reads what a prompt can choose from in this pane. It opens the site's menus, and leaves them as they were. */
export function listOffers({ page, queue, name, exchanges }: Chat, { signal }: Caller): Promise<Result<"models">> {
  return queue.run(signal, async () => {
    // Escape closes a menu, and on some sites also stops a reply.
    if (exchanges.inProgress)
      throw new BridgeError("E012", `${name} is replying. Run \`ai-cli-bridge wait -t ${name}\`, then retry.`);
    await arrive(page, undefined, signal);
    const named = Boolean(page.config.selectors.model_picker?.length);
    const hasPicker = named || (mayHavePicker(page) && (await page.pane.call("picker", "model_picker", signal)));
    const models = hasPicker ? await listModels(page, signal) : [];
    const efforts = await listEfforts(page, signal);
    const tools = [];
    for (const tool of toolsOf(page)) {
      const { enabled, on } = await tool.state(signal);
      tools.push({ name: tool.name, enabled, current: on });
    }
    return { target: name, models, efforts, tools, temporary: offersTemporaryChat(page) };
  });
}
