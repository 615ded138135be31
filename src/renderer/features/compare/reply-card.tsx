import { ChevronDown, Forward, Star } from "lucide-react";
import { blocksToMarkdown } from "../../../shared/conversation/to-markdown";
import { formatDuration, formatNumber } from "../../../shared/text/format";
import type { ExchangeView, RoundView } from "../../../shared/window-chat";
import { Button, IconButton, onFirstClick } from "../../kit/buttons";
import { Menu } from "../../kit/menu";
import { Timer } from "../../kit/pane-state";
import { retryLabel } from "../../kit/wording";
import { windowCall } from "../../state/bridge";
import { lookUp, mark, retry } from "../../state/exchange-store";
import { labelOf, usePanes, useSites } from "../../state/pane-store";
import { useRecoveries } from "../../state/problems";
import { isRunning, problemWith } from "../../state/rounds";
import { setComparing } from "../../state/session-store";
import { BlockView } from "../content/block-view";
import { CopyButton } from "../content/copy-button";
import { askSecondOpinion } from "./pass-on";
import { text } from "./text";

function Elapsed({ exchange }: { exchange: ExchangeView }) {
  const { status, startedAt, elapsedMs } = exchange;
  if (isRunning(exchange)) {
    return (
      <>
        {status === "replying" ? text.replying : text.sending} <Timer since={Date.parse(startedAt)} />
      </>
    );
  }
  if (status === "failed" || elapsedMs === undefined) return null;
  return elapsedMs < 60_000
    ? `${formatNumber(Math.round(elapsedMs / 100) / 10, 1)} s`
    : formatDuration(elapsedMs / 1000);
}

function warningOf({ status, error, sent, stopped }: ExchangeView): string | undefined {
  if (status !== "failed" && status !== "partial" && status !== "interrupted") return undefined;
  if (error?.details?.limit) return text.badges.limit;
  if (!sent) return text.badges.unsent;
  if (stopped) return text.badges.stopped;
  return status === "partial" ? text.badges.partial : text.badges.failed;
}

function ReplyProblem({ exchange }: { exchange: ExchangeView }) {
  useRecoveries();
  const problem = problemWith(exchange);
  if (!problem) return null;
  const { canRetry, canLookUp, stopped, sent } = exchange;
  const { remedy } = problem;
  const mend = () => {
    setComparing(false);
    remedy?.run();
  };
  return (
    <div className="reply-problem stack" role="alert" data-calm={stopped}>
      <p>{problem.text}</p>
      {(canRetry || canLookUp || remedy) && (
        <div className="row">
          {remedy && <Button onClick={mend}>{remedy.label}</Button>}
          {canLookUp && <Button onClick={onFirstClick(() => lookUp(exchange))}>{text.lookUp}</Button>}
          {canRetry && <Button onClick={onFirstClick(() => retry(exchange))}>{retryLabel(sent)}</Button>}
          {canRetry && (
            <Menu groups={[[{ label: text.inNewConversation, run: () => retry(exchange, true) }]]}>
              <IconButton icon={ChevronDown} label={text.otherWays} />
            </Menu>
          )}
        </div>
      )}
    </div>
  );
}

function Tools({ round, exchange }: { round: RoundView; exchange: ExchangeView }) {
  const opinions = useSites()
    .filter((other) => other !== exchange.target)
    .map((other) => ({
      label: text.askForOpinion(labelOf(other)),
      run: () => askSecondOpinion(other, round, exchange),
    }));
  const toggleBest = () => {
    for (const other of round.exchanges) if (other.best && other !== exchange) mark(other, { best: false });
    mark(exchange, { best: !exchange.best });
  };
  const hasEnded = !isRunning(exchange);
  return (
    <>
      <CopyButton label={text.copy} copy={() => windowCall("copy", blocksToMarkdown(exchange.blocks))} />
      {hasEnded && opinions.length > 0 && (
        <Menu groups={[opinions]}>
          <IconButton icon={Forward} label={text.secondOpinion} />
        </Menu>
      )}
      {hasEnded && round.exchanges.length > 1 && (
        <IconButton icon={Star} label={text.markBest} aria-pressed={Boolean(exchange.best)} onClick={toggleBest} />
      )}
    </>
  );
}

export function ReplyCard({ round, exchange }: { round: RoundView; exchange: ExchangeView }) {
  const { target, role, model, blocks, status, best } = exchange;
  const label = usePanes(() => labelOf(target));
  const warning = warningOf(exchange);
  return (
    <article className="card reply" aria-label={text.replyFrom(label)} aria-busy={isRunning(exchange)} data-best={best}>
      <header className="bar">
        <h3 className="clip">{label}</h3>
        {role && <span className="badge">{text.badges.judge}</span>}
        {warning && <span className="badge warn">{warning}</span>}
        {model && (
          <span className="clip small muted" title={model}>
            {model}
          </span>
        )}
        <span className="elapsed small muted">
          <Elapsed exchange={exchange} />
        </span>
        {blocks.length > 0 && <Tools round={round} exchange={exchange} />}
      </header>
      <div className="reply-body stack">
        {blocks.map((block, position) => (
          <BlockView key={position} block={block} role="assistant" />
        ))}
        {status === "not_kept" && <p className="muted">{text.replyNotKept}</p>}
        <ReplyProblem exchange={exchange} />
      </div>
    </article>
  );
}
