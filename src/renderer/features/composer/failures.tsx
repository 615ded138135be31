import { TriangleAlert, X } from "lucide-react";
import { Button, IconButton } from "../../kit/buttons";
import { retryLabel } from "../../kit/wording";
import { ask, dismissFailure, useExchanges } from "../../state/exchange-store";
import { labelOf, messageFor } from "../../state/pane-store";

function Problem({ target, problem }: { target: string; problem: string }) {
  const [label, text] = [labelOf(target), messageFor(target, problem)];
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
          <Button onClick={() => void ask(failure.target, failure.prompt)}>{retryLabel(failure.sent)}</Button>
          <IconButton icon={X} label="Dismiss" onClick={() => dismissFailure(failure)} />
        </div>
      ))}
    </div>
  );
}
