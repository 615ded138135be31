import type { Job, JobNote } from "../../../shared/methods/jobs";
import { explain } from "../../kit/problem";
import { labelOf } from "../../state/pane-store";
import { describeProblem } from "../../state/problems";
import { text } from "./text";

/** The counts whose items get a note each. */
const noted = ["skipped", "unwritten", "unread", "partial", "failed", "unsure"];

function reasonOf({ kind, error, target, excluded }: JobNote): string | undefined {
  if (excluded) return text.excluded[excluded];
  if (kind === "unwritten") return text.edited;
  // "Skipped" has said as much as the lead would.
  return kind === "skipped" ? explain(error).detail : error && describeProblem(error, target).text;
}

/** What a job skipped, left unwritten or failed at, and why. */
export function JobNotes({ job: { notes = [], counts } }: { job: Job }) {
  if (notes.length === 0) return null;
  const unlisted = noted.reduce((sum, key) => sum + (counts?.[key] ?? 0), 0) - notes.length;
  return (
    <details className="job-notes">
      <summary>{text.details}</summary>
      <ul className="plain-list" tabIndex={0} aria-label={text.details}>
        {notes.map((note, position) => (
          <li key={position}>
            <strong>{text.notes[note.kind]}</strong>
            <span>
              {note.row === undefined
                ? note.name || note.url || text.unnamed
                : text.row(note.row, labelOf(note.target ?? ""))}
            </span>
            <span className="muted">{reasonOf(note)}</span>
          </li>
        ))}
      </ul>
      {unlisted > 0 && <p className="small muted">{text.more(unlisted)}</p>}
    </details>
  );
}
