import { TriangleAlert, X } from "lucide-react";
import { labelOf } from "../chat/pane-store";
import { Button, IconButton } from "../kit/buttons";
import { ask, dismiss, useExchanges } from "./exchange-store";

/** Where the site took the prompt, the button says that it would get it a second time. */
export const retryWord = (sent: boolean) => (sent ? "Send again" : "Retry");

const withoutName = (text: string, target: string) =>
  text.startsWith(`${target} `) ? text.slice(target.length) : text;

export function Failures() {
  const failed = useExchanges((exchanges) => exchanges.failed);
  const shownInCompare = useExchanges((exchanges) => exchanges.comparing);
  if (failed.length === 0 || shownInCompare) return null;
  return (
    <div className="failures">
      {failed.map((failure, position) => (
        <div key={position} className="row" role="alert">
          <TriangleAlert aria-hidden className="problem" />
          <p className="grow">
            <strong>{labelOf(failure.target)}</strong> {withoutName(failure.problem, failure.target)}
          </p>
          <Button onClick={() => void ask(failure.target, failure.prompt)}>{retryWord(failure.sent)}</Button>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(failure)} />
        </div>
      ))}
    </div>
  );
}
