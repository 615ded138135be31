import type { ReactNode } from "react";
import type { PaneInfo } from "../../../shared/methods/panes";
import { Button } from "../../kit/buttons";
import { desktopAppText } from "../../kit/desktop-app-text";
import { withoutCommands } from "../../kit/problem";
import { labelOf } from "../../state/pane-store";
import { repair, signInWithBrowser, usePaneTasks } from "../../state/pane-tasks";
import { reportFailure } from "../../state/status-store";
import { text } from "./text";

function Notice({
  text: words,
  detail,
  calm,
  children,
}: {
  text: string;
  detail?: string;
  calm?: boolean;
  children?: ReactNode;
}) {
  return (
    <div className="pane-notice" role="status" data-calm={calm}>
      <p className="grow" title={detail}>
        {words}
      </p>
      {children}
    </div>
  );
}

export function PaneNotice({ target, pane }: { target: string; pane: PaneInfo | undefined }) {
  const task = usePaneTasks((tasks) => tasks[target]);
  if (task) {
    return (
      <Notice text={task.text} calm>
        <Button onClick={() => reportFailure(Promise.resolve(task.end()))}>{task.button}</Button>
      </Notice>
    );
  }
  if (!pane) return null;
  const { state, detail, notice, host } = pane;
  if (state === "limit") return <Notice text={detail ?? text.notice.limit} />;
  if (host === "app" && (state === "sign_in" || state === "needs_you"))
    return <Notice text={detail ?? desktopAppText.signIn} />;
  if (state === "sign_in" || state === "needs_you") {
    const signIn = host === "embedded" ? text.notice.signIn : text.notice.signedOut;
    return (
      <Notice text={state === "sign_in" ? signIn : (detail ?? text.notice.needsYou)}>
        <Button title={text.notice.useBrowserHint} onClick={() => reportFailure(signInWithBrowser(target))}>
          {text.notice.useBrowser}
        </Button>
      </Notice>
    );
  }
  if (!notice) return null;
  return (
    <Notice text={text.notice.changed(labelOf(target))} detail={withoutCommands(notice)}>
      <Button onClick={() => reportFailure(repair(target))}>{text.notice.repair}</Button>
    </Notice>
  );
}
