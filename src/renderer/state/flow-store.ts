import type { FlowOffer } from "../../shared/methods/library";
import { createStore } from "../kit/store";
import { onEvent, windowCall } from "./bridge";
import { goTo } from "./view-store";

/** What the Flows view shows beside its list. Without one, it shows the first flow. */
export type FlowsPage = { flow: string } | "schedules" | "vault";

/** Text that has not been saved, and the version of the file that it was made from. */
export interface Draft {
  text: string;
  version: string;
}

interface FlowState {
  page?: FlowsPage;
  drafts: ReadonlyMap<string, Draft>;
  offers: FlowOffer[];
  /** Offers that the person has closed. One comes back after its trigger has stopped fitting. */
  dismissed: FlowOffer[];
}

const [useFlows, setFlows] = createStore<FlowState>({ drafts: new Map(), offers: [], dismissed: [] });
export { useFlows };

export const sameOffer = (a: FlowOffer, b: FlowOffer) => a.flow === b.flow && a.target === b.target;

export function showFlowsPage(page: FlowsPage | undefined): void {
  setFlows({ page });
  goTo("flows");
}

export function setDraft(flow: string, draft: Draft | undefined): void {
  const drafts = new Map(useFlows.getState().drafts);
  if (draft) drafts.set(flow, draft);
  else drafts.delete(flow);
  setFlows({ drafts });
}

export const dismissOffer = (offer: FlowOffer) => setFlows(({ dismissed }) => ({ dismissed: [...dismissed, offer] }));

function setOffers(offers: FlowOffer[]): void {
  const stillOffered = (closed: FlowOffer) => offers.some((offer) => sameOffer(offer, closed));
  setFlows(({ dismissed }) => ({ offers, dismissed: dismissed.filter(stillOffered) }));
}

export async function followFlows(): Promise<void> {
  onEvent((event) => {
    if (event.type === "flow_offers") setOffers(event.offers);
    if (event.type === "show_failure") showFlowsPage(event.cause === "schedule" ? "schedules" : { flow: event.name });
  });
  setOffers(await windowCall("flowOffers"));
}
