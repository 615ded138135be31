import { windowCall } from "./bridge";
import { closePane, loadPane, showPane, usePanes, withPlaceReserved } from "./pane-store";

/** Reopens a pane in the same place with its current config. It returns to its conversation unless the site has changed. */
export async function reopenPane(target: string): Promise<void> {
  const { targets } = usePanes.getState();
  const url = await windowCall("lastUrl", target);
  const site = URL.parse(targets.find(({ name }) => name === target)?.base_url ?? "")?.host;
  await withPlaceReserved(target, () => closePane(target));
  await loadPane(target, URL.parse(url ?? "")?.host === site ? url : undefined);
  showPane(target);
}
