import type { PaneInfo, PaneState } from "../../shared/methods/panes";

const advice: Partial<Record<PaneState, string>> = {
  sign_in: "Sign in below. A link sent by e-mail goes in the address field.",
  limit: "The site says that a limit is reached.",
  needs_you: "The site wants a person. Finish its check to go on.",
};

export function PaneNotice({ pane }: { pane: PaneInfo }) {
  const { state, detail } = pane;
  const text = (advice[state] && state !== "sign_in" ? detail : undefined) ?? advice[state] ?? pane.notice;
  if (!text) return null;
  return (
    <div className="pane-notice" role="status" data-state={state}>
      <p className="grow">{text}</p>
    </div>
  );
}
