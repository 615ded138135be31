import { MessageSquare, Terminal } from "lucide-react";
import { useState } from "react";
import { formatDate } from "../../../shared/text/format";
import type { SessionView } from "../../../shared/window-chat";
import { Dialog } from "../../kit/dialog";
import { StateDot } from "../../kit/pane-state";
import { labelOf } from "../../state/pane-store";
import { openSession, titleOf, useSessions, viewedName } from "../../state/session-store";
import { closeDialog, useView } from "../../state/view-store";
import { SessionMenu } from "./session-menu";
import { text } from "./text";

const listedMatches = 200;

const sitesOf = ({ targets }: SessionView) => targets.map(labelOf).join(", ");

function Mark({ session: { running, fromWindow } }: { session: SessionView }) {
  if (running) return <StateDot state="replying" />;
  return fromWindow ? <MessageSquare aria-hidden /> : <Terminal aria-hidden />;
}

/** A session's row in the sidebar. */
export function SessionItem({ session }: { session: SessionView }) {
  const inChat = useView((state) => state.view === "chat");
  const viewed = useSessions((sessions) => viewedName(sessions) === session.name);
  const title = titleOf(session);
  return (
    <li className="session-item">
      <button
        className="nav-item"
        aria-current={(inChat && viewed) || undefined}
        aria-label={session.running ? text.sessions.running(title) : title}
        title={`${title}\n${sitesOf(session)}`}
        onClick={() => openSession(session.name)}
      >
        <Mark session={session} />
        <span className="grow clip">{title}</span>
      </button>
      <SessionMenu session={session} label={text.sessions.actionsFor(title)} />
    </li>
  );
}

/** Every session, for when the sidebar is too narrow or too short to list them. */
export function SessionsDialog() {
  const list = useSessions((sessions) => sessions.list);
  const [words, setWords] = useState("");
  const matches = list.filter((session) =>
    `${titleOf(session)} ${session.name} ${sitesOf(session)}`.toLowerCase().includes(words.trim().toLowerCase()),
  );
  const open = ({ name }: SessionView) => {
    closeDialog();
    openSession(name);
  };
  return (
    <Dialog title={text.sessions.heading} onClose={closeDialog}>
      <div className="dialog-body stack all-sessions">
        <input
          className="input"
          data-first
          aria-label={text.sessions.filter}
          placeholder={text.sessions.filter}
          value={words}
          onChange={(event) => setWords(event.target.value)}
          onKeyDown={({ key }) => key === "Enter" && matches[0] && open(matches[0])}
        />
        {matches.length === 0 && <p className="muted">{text.sessions.noMatch}</p>}
        <ul className="scroll plain-list">
          {matches.slice(0, listedMatches).map((session) => (
            <li key={session.name}>
              <button className="nav-item" onClick={() => open(session)}>
                <Mark session={session} />
                <span className="grow clip">{titleOf(session)}</span>
                <span className="small">{formatDate(session.createdAt)}</span>
              </button>
            </li>
          ))}
        </ul>
      </div>
    </Dialog>
  );
}
