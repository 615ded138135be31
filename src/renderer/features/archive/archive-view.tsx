import "./archive.css";
import { Archive, BookOpen, Download, RefreshCw, Search, SearchX, Trash2, Upload } from "lucide-react";
import { useState, type KeyboardEvent } from "react";
import { Boundary } from "../../kit/boundary";
import { Button, IconButton } from "../../kit/buttons";
import { Empty, Failed } from "../../kit/empty";
import { useFileDrop } from "../../kit/file-drop";
import { changeSearch, findConversations, select, useArchive } from "../../state/archive-store";
import { runCommand } from "../../state/commands";
import { reportFailure } from "../../state/status-store";
import { useFocusRequest } from "../../state/use-focus-request";
import { useQuery } from "../../state/use-query";
import { openDialog } from "../../state/view-store";
import { ConversationList } from "./conversation-list";
import { FilterBar } from "./filter-bar";
import { importFiles } from "./import-dialog";
import { Reader } from "./reader";
import { DeleteDialog, ExportDialog } from "./selection-dialogs";
import { text } from "./text";

const firstPage = 100;

function focusListOnArrowDown(event: KeyboardEvent): void {
  if (event.key !== "ArrowDown") return;
  // The key would go on to scroll the list.
  event.preventDefault();
  document.querySelector<HTMLElement>(".conversation button")?.focus();
}

function SelectionBar() {
  const ids = [...useArchive((archive) => archive.selected)];
  const selectAll = () => reportFailure(findConversations(0).then((found) => select(found.map(({ id }) => id))));
  return (
    <footer className="bar foot selection-bar">
      <span className="grow clip small muted">{ids.length > 0 && text.selection.count(ids.length)}</span>
      <Button look="quiet" onClick={selectAll}>
        {text.selection.all}
      </Button>
      {ids.length > 0 && (
        <>
          <Button look="quiet" onClick={() => select([])}>
            {text.selection.clear}
          </Button>
          <IconButton
            icon={Upload}
            label={text.selection.export}
            onClick={() => openDialog(<ExportDialog ids={ids} />)}
          />
          <IconButton
            icon={Trash2}
            label={text.selection.delete}
            onClick={() => openDialog(<DeleteDialog ids={ids} />)}
          />
        </>
      )}
    </footer>
  );
}

function Results() {
  const { query, filters } = useArchive();
  const search = JSON.stringify([query.trimStart(), filters]);
  const [more, setMore] = useState({ search, limit: firstPage });
  const limit = more.search === search ? more.limit : firstPage;
  const { value, error, retry } = useQuery(
    `${limit} ${search}`,
    async (signal) => ({ search, limit, found: await findConversations(limit, signal) }),
    ({ type }) => type === "archive_changed",
  );
  if (error) return <Failed title={text.search.failed} error={error} retry={retry} />;
  if (!value) return null;
  if (value.found.length > 0) {
    const loadMore = () => value.found.length === value.limit && setMore({ search, limit: value.limit * 2 });
    return (
      <>
        {value.found[0]?.missing && (
          <p className="small partial-matches" role="status">
            {text.search.partial}
          </p>
        )}
        <ConversationList key={value.search} conversations={value.found} loadMore={loadMore} />
        <SelectionBar />
      </>
    );
  }
  return query.trim() || Object.values(filters).some(Boolean) ? (
    <Empty icon={SearchX} title={text.search.nothing} text={text.search.advice}>
      <Button onClick={() => changeSearch({ query: "", filters: {} })}>{text.search.clear}</Button>
    </Empty>
  ) : (
    <div className="archive-empty">
      <Empty icon={Archive} title={text.empty.title} text={text.empty.advice} />
    </div>
  );
}

export default function ArchiveView() {
  const query = useArchive((archive) => archive.query);
  const reading = useArchive((archive) => archive.reading);
  const searchField = useFocusRequest<HTMLInputElement>("search");
  const drop = useFileDrop((files) => reportFailure(importFiles(files)));
  return (
    <div className="card grow archive drop-zone" {...drop}>
      <section className="archive-list" aria-label={text.search.region}>
        <header className="bar">
          <h1 className="grow">{text.title}</h1>
          <IconButton icon={RefreshCw} label={text.sync} onClick={() => runCommand("sync")} />
          <Button icon={Download} onClick={() => runCommand("import")}>
            {text.import}
          </Button>
        </header>
        <div className="archive-search">
          <Search aria-hidden className="muted" />
          <input
            ref={searchField}
            className="input"
            type="search"
            aria-label={text.search.label}
            placeholder={text.search.placeholder}
            value={query}
            onChange={(event) => changeSearch({ query: event.target.value })}
            onKeyDown={focusListOnArrowDown}
          />
        </div>
        <FilterBar />
        <Results />
      </section>
      <section className="archive-reader" aria-label={text.reader.region}>
        {reading ? (
          <Boundary key={`${reading.id} ${reading.turn_id}`}>
            <Reader id={reading.id} foundIn={reading.turn_id} />
          </Boundary>
        ) : (
          <Empty icon={BookOpen} title={text.reader.none} text={text.reader.advice} />
        )}
      </section>
    </div>
  );
}
