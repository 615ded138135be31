import { useEffect, useState } from "react";
import type { PaneState } from "../../shared/methods/panes";
import { formatDuration } from "../../shared/text/format";
import { kitText } from "./text";

export const stateLabels: Record<PaneState | "closed", string> = kitText.states;

export function StateDot({ state }: { state: PaneState | "closed" }) {
  return <i className="dot" data-state={state} />;
}

export function Timer({ since }: { since: number }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return <span className="timer">{formatDuration((now - since) / 1000)}</span>;
}
