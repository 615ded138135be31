import "./compare.css";
import { Columns2, Forward, X } from "lucide-react";
import { Button, IconButton } from "../../kit/buttons";
import { Empty } from "../../kit/empty";
import { Menu } from "../../kit/menu";
import { Timer } from "../../kit/pane-state";
import { formatDuration, retryLabel } from "../../kit/wording";
import { windowCall } from "../../state/bridge";
import { ask, setComparing, useExchanges, type Exchange } from "../../state/exchange-store";
import { labelOf, messageFor, usePanes } from "../../state/pane-store";
import { BlockView } from "../content/block-view";
import { CopyButton } from "../content/copy-button";

function secondOpinion({ prompt, text }: Exchange): string {
  const question = prompt ? `I asked:\n\n${prompt.text}\n\n` : "";
  return `${question}Another assistant answered:\n\n${text}\n\nGive a second opinion: what is right, what is wrong, and what is missing?`;
}

function Elapsed({ exchange: { status, sent, startedAt, reply } }: { exchange: Exchange }) {
  if (status === "running") {
    return (
      <>
        {sent ? "Replying" : "Sending"} <Timer since={startedAt} />
      </>
    );
  }
  if (status === "failed" || !reply) return null;
  return reply.elapsed_ms < 60_000
    ? `${(reply.elapsed_ms / 1000).toFixed(1)} s`
    : formatDuration(reply.elapsed_ms / 1000);
}

function Column({ target, exchange }: { target: string; exchange: Exchange }) {
  const others = usePanes((panes) => panes.open).filter((other) => other !== target);
  const { status, text, problem, prompt, reply, sent } = exchange;
  const blocks = reply?.blocks.length ? reply.blocks : text ? [{ type: "text", text } as const] : [];
  const secondOpinions = others.map((other) => ({
    label: `Ask ${labelOf(other)} for a second opinion`,
    run: () => void ask(other, { text: secondOpinion(exchange), files: [] }),
  }));
  return (
    <article className="card" aria-label={`Reply from ${labelOf(target)}`}>
      <header className="bar">
        <h3 className="clip">{labelOf(target)}</h3>
        {status === "partial" && <span className="badge warn">Partial</span>}
        <span className="grow clip small muted">
          <Elapsed exchange={exchange} />
        </span>
        {text && <CopyButton label="Copy reply" copy={() => windowCall("copy", text)} />}
        {text && status !== "running" && others.length > 0 && (
          <Menu groups={[secondOpinions]}>
            <IconButton icon={Forward} label="Second opinion" />
          </Menu>
        )}
      </header>
      <div className="scroll stack" tabIndex={0}>
        {blocks.map((block, position) => (
          <BlockView key={position} block={block} role="assistant" />
        ))}
        {problem && (
          <div className="reply-problem stack" role="alert">
            <p>{messageFor(target, problem)}</p>
            {prompt && <Button onClick={() => void ask(target, prompt)}>{retryLabel(sent)}</Button>}
          </div>
        )}
      </div>
    </article>
  );
}

export default function Compare() {
  const latest = useExchanges((exchanges) => exchanges.latest);
  const asked = useExchanges((exchanges) => exchanges.sentPrompts.at(-1));
  const visible = usePanes((panes) => panes.visible);
  const columns = [...new Set([...visible, ...Object.keys(latest)])].flatMap((target) =>
    latest[target] ? <Column key={target} target={target} exchange={latest[target]} /> : [],
  );
  return (
    <section className="compare grow" aria-label="Compare">
      <header className="row">
        <h2>Compare</h2>
        <p className="grow clip muted">{Object.values(latest).some(({ prompt }) => prompt) && asked}</p>
        <Button look="quiet" icon={X} onClick={() => setComparing(false)}>
          Back to the panes
        </Button>
      </header>
      <div className="compare-columns">
        {columns.length > 0 ? (
          columns
        ) : (
          <div className="card">
            <Empty
              icon={Columns2}
              title="Nothing to compare yet"
              text="Send a prompt to two or more panes, and their replies line up here."
            />
          </div>
        )}
      </div>
    </section>
  );
}
