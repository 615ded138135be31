import { TriangleAlert, X } from "lucide-react";
import type { ExchangeView, RoundView } from "../../../shared/window-chat";
import { Button, IconButton, onFirstClick } from "../../kit/buttons";
import { retryLabel } from "../../kit/wording";
import { dismissRefusals, useDraft } from "../../state/draft-store";
import { lookUp, mark, retry, useExchanges } from "../../state/exchange-store";
import { labelOf, usePanes } from "../../state/pane-store";
import { useRecoveries } from "../../state/problems";
import { problemWith } from "../../state/rounds";
import { useSessions } from "../../state/session-store";
import { text } from "./text";

/** The person knows of a reply that they stopped, and sees in the pane what became of a question typed there. */
function needsAttention({ origin }: RoundView, exchange: ExchangeView): boolean {
  const { dismissed, retried, stopped, sent } = exchange;
  const isSettled = dismissed || retried || (stopped && sent);
  return origin !== undefined && origin !== "pane" && !isSettled && problemWith(exchange) !== undefined;
}

function Failure({ round: { prompt, files }, exchange }: { round: RoundView; exchange: ExchangeView }) {
  useRecoveries();
  const label = labelOf(exchange.target);
  const { text: problem = "", remedy } = problemWith(exchange) ?? {};
  const isInView = usePanes(({ visible }) => visible.includes(exchange.target));
  return (
    <div className="row" role="alert">
      <TriangleAlert aria-hidden className="problem" />
      <div className="grow">
        <p>
          <strong>{label}</strong>
          {problem.startsWith(label) ? problem.slice(label.length) : ` · ${problem}`}
        </p>
        <p className="clip small muted">{prompt?.slice(0, 300) || files.join(", ")}</p>
      </div>
      {remedy && !isInView && <Button onClick={remedy.run}>{remedy.label}</Button>}
      {exchange.canLookUp && <Button onClick={onFirstClick(() => lookUp(exchange))}>{text.lookUp}</Button>}
      {exchange.canRetry && <Button onClick={onFirstClick(() => retry(exchange))}>{retryLabel(exchange.sent)}</Button>}
      <IconButton icon={X} label={text.dismiss} onClick={onFirstClick(() => mark(exchange, { dismissed: true }))} />
    </div>
  );
}

/** Files that were refused, and the session's failed exchanges unless Compare is showing them. */
export function Failures() {
  const refusals = useDraft((drafts) => drafts.refusals);
  const comparing = useSessions((sessions) => sessions.comparing);
  const rounds = useExchanges((exchanges) => (comparing ? undefined : exchanges.rounds));
  const failures = (rounds ?? [])
    .toReversed()
    .flatMap((round) =>
      round.exchanges
        .filter((exchange) => needsAttention(round, exchange))
        .map((exchange) => <Failure key={`${exchange.id} ${exchange.position}`} round={round} exchange={exchange} />),
    );
  if (failures.length + refusals.length === 0) return null;
  return (
    <div className="failures">
      {refusals.length > 0 && (
        <div className="row" role="alert">
          <TriangleAlert aria-hidden className="problem" />
          <p className="grow">{refusals.join(" ")}</p>
          <IconButton icon={X} label={text.dismiss} onClick={onFirstClick(dismissRefusals)} />
        </div>
      )}
      {failures}
    </div>
  );
}
