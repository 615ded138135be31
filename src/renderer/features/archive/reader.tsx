import { ChevronLeft, ChevronRight, MessagesSquare, Trash2, Upload } from "lucide-react";
import { useMemo, useRef, useState } from "react";
import { Virtuoso } from "react-virtuoso";
import type { Conversation, StoredTurn } from "../../../shared/methods/archive";
import { Button, IconButton } from "../../kit/buttons";
import { Failed } from "../../kit/empty";
import { formatDate } from "../../kit/wording";
import { useArchive } from "../../state/archive-store";
import { call, windowCall } from "../../state/bridge";
import { labelOf, loadPane, showPane, usePanes } from "../../state/pane-store";
import { setComparing } from "../../state/session-store";
import { reportFailure } from "../../state/status-store";
import { useQuery } from "../../state/use-query";
import { openDialog } from "../../state/view-store";
import { BlockView } from "../content/block-view";
import { CopyButton } from "../content/copy-button";
import { Markdown } from "../content/markdown";
import { DeleteDialog, ExportDialog } from "./selection-dialogs";
import { threadOf, type Step } from "./thread";
import { patternFor, useHighlights } from "./use-highlights";

const textOf = ({ blocks }: StoredTurn) =>
  blocks.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n\n");

async function continueInPane(target: string, url: string): Promise<void> {
  const pane = usePanes.getState().live[target];
  await loadPane(target, url);
  setComparing(false);
  showPane(target);
  if (pane && pane.url !== url) await call("goto", { target, url });
}

function Turn({ step: { turn, versions }, pick }: { step: Step; pick: (id: string) => void }) {
  const position = versions.indexOf(turn);
  const toVersion = (other: StoredTurn | undefined) => ({ disabled: !other, onClick: () => other && pick(other.id) });
  return (
    <article className="turn stack" data-role={turn.role} aria-label={turn.role === "user" ? "You" : "Reply"}>
      {turn.after_gap && <p className="small muted gap">Earlier turns were not captured.</p>}
      {turn.thinking && (
        <details>
          <summary>Thinking</summary>
          <Markdown text={turn.thinking} />
        </details>
      )}
      {turn.blocks.map((block, index) => (
        <BlockView key={index} block={block} role={turn.role} />
      ))}
      <footer className="small muted">
        <CopyButton label="Copy" copy={() => windowCall("copy", textOf(turn))} />
        {versions.length > 1 && (
          <>
            <IconButton icon={ChevronLeft} label="Previous version" {...toVersion(versions[position - 1])} />
            Version {position + 1} of {versions.length}
            <IconButton icon={ChevronRight} label="Next version" {...toVersion(versions[position + 1])} />
          </>
        )}
        {!turn.complete && <span className="badge warn">Partial</span>}
      </footer>
    </article>
  );
}

function Turns({ conversation }: { conversation: Conversation }) {
  const [picked, setPicked] = useState<string[]>([]);
  const query = useArchive((archive) => archive.query);
  const steps = useMemo(() => threadOf(conversation, picked), [conversation, picked]);
  const [firstMatch] = useState(() => {
    const pattern = patternFor(query);
    return pattern ? steps.findIndex(({ turn }) => textOf(turn).search(pattern) >= 0) : 0;
  });
  const root = useRef<HTMLDivElement>(null);
  useHighlights(root, query);
  return (
    <div ref={root} className="turns">
      <Virtuoso
        role="group"
        aria-label="Turns"
        data={steps}
        initialTopMostItemIndex={Math.max(0, firstMatch - 1)}
        increaseViewportBy={1200}
        itemContent={(_, step) => <Turn step={step} pick={(id) => setPicked([...picked, id])} />}
      />
    </div>
  );
}

export function Reader({ id }: { id: string }) {
  const { value, error, retry } = useQuery(
    id,
    (signal) => call("history.show", { id }, { signal }),
    ({ type }) => type === "archive_changed",
  );
  if (error) return <Failed title="This conversation can't be read" error={error} retry={retry} />;
  if (!value) return null;
  const { title, target, url, updated_at: updated } = value;
  return (
    <>
      <header className="bar">
        <h2 className="clip" title={title}>
          {title || "Untitled"}
        </h2>
        <span className="grow clip small muted">
          {labelOf(target)} · {formatDate(updated)}
        </span>
        <IconButton icon={Upload} label="Export" onClick={() => openDialog(<ExportDialog ids={[id]} />)} />
        <IconButton icon={Trash2} label="Delete" onClick={() => openDialog(<DeleteDialog ids={[id]} />)} />
        {url && (
          <Button icon={MessagesSquare} onClick={() => reportFailure(continueInPane(target, url))}>
            Continue in a pane
          </Button>
        )}
      </header>
      <Turns conversation={value} />
    </>
  );
}
