import { ChevronDown, ChevronUp, MessagesSquare, Star, Tag, Trash2, Upload } from "lucide-react";
import { useDeferredValue, useMemo, useRef, useState } from "react";
import { Virtuoso, type VirtuosoHandle } from "react-virtuoso";
import type { Conversation } from "../../../shared/methods/archive";
import { formatDate } from "../../../shared/text/format";
import { Button, IconButton } from "../../kit/buttons";
import { Failed } from "../../kit/empty";
import { useArchive } from "../../state/archive-store";
import { call } from "../../state/bridge";
import { labelOf, loadPane, showPane, usePanes } from "../../state/pane-store";
import { setComparing } from "../../state/session-store";
import { reportFailure } from "../../state/status-store";
import { useQuery } from "../../state/use-query";
import { openDialog } from "../../state/view-store";
import { matchesIn } from "./matches";
import { DeleteDialog, ExportDialog } from "./selection-dialogs";
import { Tags, TagsDialog } from "./tags";
import { text } from "./text";
import { pathTo, threadOf } from "./thread";
import { Turn } from "./turn";
import { useHighlights } from "./use-highlights";

async function continueInPane(target: string, url: string): Promise<void> {
  const pane = usePanes.getState().live[target];
  await loadPane(target, url);
  setComparing(false);
  showPane(target);
  if (pane && pane.url !== url) await call("goto", { target, url });
}

/** The match that the person has stepped to and the versions that they have picked, for as long as the query stays. */
interface Place {
  query: string;
  match?: number;
  /** How often they have stepped, so that stepping to the only match scrolls back to it. */
  steps: number;
  picked: string[];
}

function Turns({ conversation, foundIn }: { conversation: Conversation; foundIn?: string }) {
  const query = useDeferredValue(useArchive((archive) => archive.query));
  const { finders, matches } = useMemo(() => matchesIn(conversation, query), [conversation, query]);
  const [place, setPlace] = useState<Place>({ query, steps: 0, picked: [] });
  if (place.query !== query) setPlace({ ...place, query, match: undefined });
  const position =
    place.match ??
    Math.max(
      0,
      matches.findIndex(({ turn }) => turn === foundIn),
    );
  const shownTurn = matches[position]?.turn ?? foundIn;
  const steps = useMemo(
    () => threadOf(conversation, [...pathTo(conversation, shownTurn), ...place.picked]),
    [conversation, shownTurn, place.picked],
  );
  const index = steps.findIndex(({ turn }) => turn.id === shownTurn);
  const [openedAt] = useState(Math.max(0, index));
  const stepBy = (step: number) =>
    setPlace({ query, match: (position + step + matches.length) % matches.length, steps: place.steps + 1, picked: [] });

  const root = useRef<HTMLDivElement>(null);
  const list = useRef<VirtuosoHandle>(null);
  useHighlights(root, finders, matches[position], `${query} ${place.steps}`, (depth) => {
    // A third of the way down, a match has the words that led to it in sight.
    if (index >= 0) list.current?.scrollToIndex({ index, offset: depth - (root.current?.clientHeight ?? 0) / 3 });
  });
  return (
    <>
      <div className="row small muted about">
        <span className="clip">
          {labelOf(conversation.target)} · {formatDate(conversation.updated_at)}
        </span>
        <Tags tags={conversation.tags} />
        {matches.length > 0 && (
          <span className="row match-stepper">
            <output>{text.reader.match(position + 1, matches.length)}</output>
            <IconButton icon={ChevronUp} label={text.reader.previousMatch} onClick={() => stepBy(-1)} />
            <IconButton icon={ChevronDown} label={text.reader.nextMatch} onClick={() => stepBy(1)} />
          </span>
        )}
      </div>
      <div ref={root} className="turns">
        <Virtuoso
          ref={list}
          role="group"
          aria-label={text.reader.turns}
          data={steps}
          computeItemKey={(_, { turn }) => turn.id}
          initialTopMostItemIndex={openedAt}
          increaseViewportBy={1200}
          itemContent={(_, step) => (
            <Turn step={step} pick={(id) => setPlace({ ...place, picked: [...place.picked, id] })} />
          )}
        />
      </div>
    </>
  );
}

function Header({ conversation: { id, title, target, url, starred = false, tags } }: { conversation: Conversation }) {
  const words = text.reader;
  const toggleStar = () => reportFailure(call("history.mark", { ids: [id], starred: !starred }));
  return (
    <header className="bar">
      <h2 className="grow clip" title={title}>
        {title || text.untitled}
      </h2>
      <IconButton icon={Star} className="star" label={words.star} aria-pressed={starred} onClick={toggleStar} />
      <IconButton icon={Tag} label={words.tags} onClick={() => openDialog(<TagsDialog id={id} tags={tags} />)} />
      <IconButton icon={Upload} label={words.export} onClick={() => openDialog(<ExportDialog ids={[id]} />)} />
      <IconButton icon={Trash2} label={words.delete} onClick={() => openDialog(<DeleteDialog ids={[id]} />)} />
      {url && (
        <Button
          icon={MessagesSquare}
          title={words.continue}
          aria-label={words.continue}
          onClick={() => reportFailure(continueInPane(target, url))}
        >
          <span className="when-wide">{words.continue}</span>
        </Button>
      )}
    </header>
  );
}

/** `foundIn` is the turn to open at. */
export function Reader({ id, foundIn }: { id: string; foundIn?: string }) {
  const { value, error, retry } = useQuery(
    id,
    (signal) => call("history.show", { id }, { signal }),
    ({ type }) => type === "archive_changed",
  );
  if (error) return <Failed title={text.reader.failed} error={error} retry={retry} />;
  if (!value) return null;
  return (
    <>
      <Header conversation={value} />
      <Turns conversation={value} foundIn={foundIn} />
    </>
  );
}
