import { windowCall } from "../bridge";
import { closePane, holdingPlace, loadPane, showPane, usePanes } from "./pane-store";

/** Starts a pane afresh with its config as it is now, in the same place and, if it is the same site, conversation. */
export async function reopenPane(target: string): Promise<void> {
  const { targets } = usePanes.getState();
  const url = await windowCall("lastUrl", target);
  const site = URL.parse(targets.find(({ name }) => name === target)?.base_url ?? "")?.host;
  await holdingPlace(target, () => closePane(target));
  await loadPane(target, URL.parse(url ?? "")?.host === site ? url : undefined);
  showPane(target);
}
