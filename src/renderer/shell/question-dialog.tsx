import { useEffect, useState } from "react";
import type { Answer, OpenQuestion } from "../../shared/window";
import { Button } from "../kit/buttons";
import { Dialog } from "../kit/dialog";
import { windowCall } from "../state/bridge";
import { reportFailure } from "../state/status-store";

const wording = {
  approval: { title: "Allow this action?", yes: "Allow once", no: "Deny" },
  permission: { title: "A site asks for permission", yes: "Allow", no: "Deny" },
  quit: { title: "Quit while work is running?", yes: "Quit", no: "Keep working" },
};
// The buttons that allow are disabled at first, so that a click aimed at what the dialog covered can't approve anything.
const armedAfterMs = 400;

function Details({ question }: { question: OpenQuestion }) {
  if (question.kind === "quit") {
    return <p>A reply or a job has not finished. What has arrived so far stays in the archive.</p>;
  }
  if (question.kind === "permission") {
    return (
      <p>
        <strong>{question.origin}</strong> wants to use your {question.wants}. If you allow it, it may do so until you
        close its pane.
      </p>
    );
  }
  const [, summary, parameters] = /^(.*?)( \{".*)?$/s.exec(question.what) ?? [];
  return (
    <dl className="facts">
      <dt>Who</dt>
      <dd>{question.who}</dd>
      <dt>What</dt>
      <dd>
        {summary}
        {parameters && <code>{parameters.trim()}</code>}
      </dd>
      <dt>Where</dt>
      <dd>{question.where}</dd>
    </dl>
  );
}

export function QuestionDialog({ question }: { question: OpenQuestion }) {
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), armedAfterMs);
    return () => clearTimeout(timer);
  }, []);
  const { title, yes, no } = wording[question.kind];
  const give = (answer: Answer) => () => reportFailure(windowCall("answer", { id: question.id, answer }));
  return (
    <Dialog title={title} kind="question" onClose={give("deny")}>
      <div className="dialog-body stack">
        <Details question={question} />
        <div className="dialog-actions">
          <Button data-first onClick={give("deny")}>
            {no}
          </Button>
          {question.kind === "approval" && (
            <Button disabled={!armed} onClick={give("connection")}>
              Allow for this connection
            </Button>
          )}
          <Button look="primary" disabled={!armed} onClick={give("once")}>
            {yes}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
