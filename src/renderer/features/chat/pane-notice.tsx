import type { ReactNode } from "react";
import type { PaneInfo } from "../../../shared/methods/panes";
import { Button } from "../../kit/buttons";
import { messageFor } from "../../state/pane-store";
import { repair, signInWithBrowser, usePaneTasks } from "../../state/pane-tasks";
import { reportFailure } from "../../state/status-store";

function Notice({ text, calm, children }: { text: string; calm?: boolean; children?: ReactNode }) {
  return (
    <div className="pane-notice" role="status" data-calm={calm}>
      <p className="grow">{text}</p>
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
  if (state === "limit") return <Notice text={detail ?? "The site says that a limit is reached."} />;
  if (state === "sign_in" || state === "needs_you") {
    const signIn = host === "embedded" ? "Sign in below. An e-mailed link goes in the address field." : "Signed out.";
    return (
      <Notice text={state === "sign_in" ? signIn : (detail ?? "The site wants a person. Finish its check to go on.")}>
        <Button
          title="For a site that refuses to sign you in here"
          onClick={() => reportFailure(signInWithBrowser(target))}
        >
          Sign in with your browser
        </Button>
      </Notice>
    );
  }
  if (!notice) return null;
  return (
    <Notice text={messageFor(target, notice)}>
      <Button onClick={() => reportFailure(repair(target))}>Repair</Button>
    </Notice>
  );
}
