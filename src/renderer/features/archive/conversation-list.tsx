import { Star } from "lucide-react";
import { useRef, type KeyboardEvent, type MouseEvent } from "react";
import { Virtuoso, type VirtuosoHandle } from "react-virtuoso";
import type { ConversationInfo } from "../../../shared/methods/archive";
import { formatDate } from "../../../shared/text/format";
import { stripMarkdown } from "../../kit/wording";
import { openInReader, select, useArchive } from "../../state/archive-store";
import { labelOf } from "../../state/pane-store";
import { Tags } from "./tags";
import { text } from "./text";

function Snippet({ conversation: { snippet = "", highlights = [] } }: { conversation: ConversationInfo }) {
  // The row is short, so it begins near the first match.
  const from = snippet.lastIndexOf(" ", (highlights[0]?.[0] ?? 0) - 24) + 1;
  const lead = (highlights[0]?.[0] ?? 0) > 24 ? from : 0;
  // Markdown is stripped from the whole line, because its marks may stand on both sides of a match.
  const cuts = [lead, ...highlights.flat()];
  const line = cuts.map((cut, index) => snippet.slice(cut, cuts[index + 1])).join("\0");
  const pieces = stripMarkdown(line)
    .replaceAll(/\\[()[\]]/g, "")
    .split("\0");
  return (
    <span className="snippet">
      {lead > 0 && "…"}
      {pieces.map((piece, index) => (index % 2 === 1 ? <mark key={index}>{piece}</mark> : piece))}
    </span>
  );
}

interface ListProps {
  conversations: ConversationInfo[];
  loadMore: () => void;
}

export function ConversationList({ conversations, loadMore }: ListProps) {
  const { reading, selected } = useArchive();
  const list = useRef<VirtuosoHandle>(null);
  const anchor = useRef(0);

  const toggle = (index: number, id: string, { shiftKey }: MouseEvent) => {
    const from = shiftKey ? anchor.current : index;
    const ids = new Set(conversations.slice(Math.min(from, index), Math.max(from, index) + 1).map((one) => one.id));
    anchor.current = index;
    select(selected.has(id) ? [...selected].filter((other) => !ids.has(other)) : [...selected, ...ids]);
  };
  const step = (from: number, event: KeyboardEvent) => {
    const index = from + (event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : NaN);
    const next = conversations[index];
    if (!next) return;
    event.preventDefault();
    openInReader(next);
    list.current?.scrollIntoView({ index, done: () => document.getElementById(`open-${next.id}`)?.focus() });
  };

  return (
    <Virtuoso
      ref={list}
      className="grow"
      role="group"
      aria-label={text.search.results}
      data={conversations}
      computeItemKey={(_, { id }) => id}
      increaseViewportBy={200}
      endReached={loadMore}
      itemContent={(index, conversation) => {
        const {
          id,
          target,
          updated_at: updated,
          turn_at: matched,
          complete,
          snippet,
          starred,
          tags,
          missing = [],
        } = conversation;
        const title = conversation.title || text.untitled;
        return (
          <div className="conversation" data-reading={id === reading?.id} onKeyDown={(event) => step(index, event)}>
            <input
              type="checkbox"
              aria-label={text.selection.select(title)}
              checked={selected.has(id)}
              readOnly
              onClick={(event) => toggle(index, id, event)}
            />
            <button id={`open-${id}`} aria-current={id === reading?.id} onClick={() => openInReader(conversation)}>
              <span className="row">
                <strong className="grow clip">{title}</strong>
                {starred && <Star className="starred" role="img" aria-label={text.reader.star} />}
              </span>
              {snippet && <Snippet conversation={conversation} />}
              {missing.length > 0 && <span className="clip small muted">{text.search.lacks(missing)}</span>}
              <span className="row small muted">
                <span className="clip">
                  {labelOf(target)} · {formatDate(matched ?? updated)}
                </span>
                {!complete && <span className="badge warn">{text.partial}</span>}
                <Tags tags={tags} />
              </span>
            </button>
          </div>
        );
      }}
    />
  );
}
