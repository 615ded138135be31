import { AppWindow, Columns2, SquarePen } from "lucide-react";
import { Button, keysOf } from "../../kit/buttons";
import { runCommand } from "../../state/commands";
import { continueSession, setComparing, titleOf, useSessions, useViewedSession } from "../../state/session-store";
import { SessionMenu } from "./session-menu";
import { text } from "./text";

export function ChatHeader() {
  const session = useViewedSession();
  const comparing = useSessions((sessions) => sessions.comparing);
  const opened = useSessions((sessions) => sessions.opened);
  return (
    <header className="chat-header row">
      <h1 className="clip">{titleOf(session)}</h1>
      {session && <SessionMenu session={session} label={text.sessions.actions} />}
      <span className="grow" />
      {opened !== undefined && (
        <Button onClick={() => continueSession(opened, { comparing: false })}>{text.continueInPanes}</Button>
      )}
      <Button
        look="quiet"
        icon={SquarePen}
        title={`${text.newChatHint} (${keysOf("new_chat")})`}
        onClick={() => runCommand("new_chat")}
      >
        {text.newChat}
      </Button>
      <div className="segments" role="group" aria-label={text.view}>
        <Button
          look="quiet"
          icon={AppWindow}
          aria-pressed={!comparing}
          aria-label={comparing ? text.backToPanes : undefined}
          onClick={() => setComparing(false)}
        >
          {text.panes}
        </Button>
        <Button
          look="quiet"
          icon={Columns2}
          aria-pressed={comparing}
          title={keysOf("compare")}
          onClick={() => runCommand("compare")}
        >
          {text.compare}
        </Button>
      </div>
    </header>
  );
}
