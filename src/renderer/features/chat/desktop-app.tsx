import { AppWindow, ExternalLink } from "lucide-react";
import { lazy } from "react";
import { Boundary } from "../../kit/boundary";
import { Button } from "../../kit/buttons";
import { desktopAppText as text } from "../../kit/desktop-app-text";
import { Empty } from "../../kit/empty";
import { call } from "../../state/bridge";
import { appOf, labelOf, loadInPlace, usePanes } from "../../state/pane-store";
import { reportFailure } from "../../state/status-store";

const Transcript = lazy(() => import("./transcript"));

/** The pane of a desktop app, which has a window of its own. If it is a chat, its conversation shows here too. */
export function DesktopApp({ target }: { target: string }) {
  const isChat = usePanes(() => appOf(target)?.chat);
  const show = (
    <Button icon={ExternalLink} onClick={() => reportFailure(call("show", { target }))}>
      {text.show}
    </Button>
  );
  if (!isChat) {
    return (
      <Empty icon={AppWindow} title={text.noChat} text={text.noChatHint}>
        {show}
      </Empty>
    );
  }
  const bar = (
    <div className="bar">
      <span className="grow clip muted">{text.runsApart}</span>
      {show}
    </div>
  );
  return (
    <Boundary>
      <Transcript target={target} bar={bar} />
    </Boundary>
  );
}

export function ClosedDesktopApp({ target }: { target: string }) {
  return (
    <Empty icon={AppWindow} title={text.notOpen(labelOf(target))}>
      <Button onClick={() => loadInPlace(target)}>{text.open}</Button>
    </Empty>
  );
}
