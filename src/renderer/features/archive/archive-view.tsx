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
      <span className="grow clip small muted">{ids.length > 0 && `${ids.length.toLocaleString()} selected`}</span>
      <Button look="quiet" onClick={selectAll}>
        Select all
      </Button>
      {ids.length > 0 && (
        <>
          <Button look="quiet" onClick={() => select([])}>
            Clear
          </Button>
          <IconButton icon={Upload} label="Export selected" onClick={() => openDialog(<ExportDialog ids={ids} />)} />
          <IconButton icon={Trash2} label="Delete selected" onClick={() => openDialog(<DeleteDialog ids={ids} />)} />
        </>
      )}
    </footer>
  );
}

function Results() {
  const { query, filters } = useArchive();
  const search = JSON.stringify([query.trim(), filters]);
  const [more, setMore] = useState({ search, limit: firstPage });
  const limit = more.search === search ? more.limit : firstPage;
  const { value, error, retry } = useQuery(
    `${limit} ${search}`,
    async (signal) => ({ search, limit, found: await findConversations(limit, signal) }),
    ({ type }) => type === "archive_changed",
  );
  if (error) return <Failed title="The archive can't be searched" error={error} retry={retry} />;
  if (!value) return null;
  if (value.found.length > 0) {
    const loadMore = () => value.found.length === value.limit && setMore({ search, limit: value.limit * 2 });
    return (
      <>
        <ConversationList key={value.search} conversations={value.found} loadMore={loadMore} />
        <SelectionBar />
      </>
    );
  }
  return query.trim() || Object.values(filters).some(Boolean) ? (
    <Empty icon={SearchX} title="Nothing found" text="Try fewer words, or wider filters.">
      <Button onClick={() => changeSearch({ query: "", filters: {} })}>Clear the search</Button>
    </Empty>
  ) : (
    <div className="archive-empty">
      <Empty
        icon={Archive}
        title="The archive is empty"
        text="Conversations are kept here as you chat. Drop a site's official export here to bring in your earlier ones."
      />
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
      <section className="archive-list" aria-label="Search">
        <header className="bar">
          <h1 className="grow">Archive</h1>
          <Button look="quiet" icon={RefreshCw} onClick={() => runCommand("sync")}>
            Sync
          </Button>
          <Button icon={Download} onClick={() => runCommand("import")}>
            Import
          </Button>
        </header>
        <div className="archive-search">
          <Search aria-hidden className="muted" />
          <input
            ref={searchField}
            className="input"
            type="search"
            aria-label="Search the archive"
            placeholder="Search every conversation"
            value={query}
            onChange={(event) => changeSearch({ query: event.target.value })}
            onKeyDown={focusListOnArrowDown}
          />
        </div>
        <FilterBar />
        <Results />
      </section>
      <section className="archive-reader" aria-label="Reader">
        {reading ? (
          <Boundary key={reading}>
            <Reader id={reading} />
          </Boundary>
        ) : (
          <Empty icon={BookOpen} title="No conversation chosen" text="Choose one from the list to read it here." />
        )}
      </section>
    </div>
  );
}
