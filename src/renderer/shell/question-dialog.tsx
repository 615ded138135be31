import { useEffect, useState } from "react";
import type { Answer, OpenQuestion } from "../../shared/window";
import { Button } from "../kit/buttons";
import { Dialog } from "../kit/dialog";
import { windowCall } from "../state/bridge";
import { reportFailure } from "../state/status-store";
import { ApprovalFacts } from "./approval-facts";
import { text } from "./question-text";

// The buttons that allow are disabled at first, so that a click aimed at what the dialog covered can't approve anything.
const armedAfterMs = 400;

function Details({ question }: { question: OpenQuestion }) {
  if (question.kind === "approval") return <ApprovalFacts request={question} />;
  if (question.kind === "quit") return <p>{question.unsaved ? text.unsaved : text.running}</p>;
  return (
    <p>
      {text.wants(
        question.origin,
        question.wants.map((device) => text.devices[device]),
      )}
    </p>
  );
}

export function QuestionDialog({ question }: { question: OpenQuestion }) {
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), armedAfterMs);
    return () => clearTimeout(timer);
  }, []);
  const { title, yes, no } = text[question.kind];
  const give = (answer: Answer) => () => reportFailure(windowCall("answer", { id: question.id, answer }));
  return (
    <Dialog
      title={question.kind === "quit" && question.unsaved ? text.quitUnsaved : title}
      kind="question"
      onClose={give("deny")}
    >
      <div className="dialog-body stack">
        <Details question={question} />
        <div className="dialog-actions">
          <Button data-first onClick={give("deny")}>
            {no}
          </Button>
          {question.kind === "approval" && (
            <Button disabled={!armed} onClick={give("connection")}>
              {text.always}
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
