import { TriangleAlert, X } from "lucide-react";
import { explain, labelOf } from "../chat/pane-store";
import { Button, IconButton } from "../kit/buttons";
import { ask, dismiss, useExchanges } from "./exchange-store";

/** Where the site took the prompt, the button says that it would get it a second time. */
export const retryWord = (sent: boolean) => (sent ? "Send again" : "Retry");

function Problem({ target, problem }: { target: string; problem: string }) {
  const [label, text] = [labelOf(target), explain(target, problem)];
  return (
    <p className="grow">
      <strong>{label}</strong>
      {text.startsWith(label) ? text.slice(label.length) : `: ${text}`}
    </p>
  );
}

export function Failures() {
  const failed = useExchanges((exchanges) => exchanges.failed);
  const shownInCompare = useExchanges((exchanges) => exchanges.comparing);
  if (failed.length === 0 || shownInCompare) return null;
  return (
    <div className="failures">
      {failed.map((failure, position) => (
        <div key={position} className="row" role="alert">
          <TriangleAlert aria-hidden className="problem" />
          <Problem target={failure.target} problem={failure.problem} />
          <Button onClick={() => void ask(failure.target, failure.prompt)}>{retryWord(failure.sent)}</Button>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(failure)} />
        </div>
      ))}
    </div>
  );
}
