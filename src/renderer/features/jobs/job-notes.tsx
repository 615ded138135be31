import type { Job, JobNote } from "../../../shared/methods/jobs";
import { explain } from "../../kit/problem";
import { fileNameOf } from "../../kit/wording";
import { endOf, importedFiles } from "../../state/job-words";
import { labelOf } from "../../state/pane-store";
import { describeStoredProblem } from "../../state/problems";
import { text } from "./text";

/** The counts whose items get a note each. */
const noted = ["skipped", "unwritten", "unread", "partial", "failed", "unsure"];

/** A file that was to be written is named by its place in the job's folder, and an imported one by its name alone. */
function subjectOf({ row, target = "", name, url }: JobNote, job: Job): string {
  const { path } = job;
  if (row !== undefined) return text.row(row, labelOf(target));
  if (path && name?.startsWith(path)) return name.slice(path.length).replace(/^[\\/]/, "");
  const short = importedFiles(job).reduce((words, file) => words.replace(file, () => fileNameOf(file)), name ?? "");
  return short || url || text.unnamed;
}

function reasonOf({ kind, error, target, excluded }: JobNote, job: Job): string | undefined {
  if (excluded) return text.excluded[excluded];
  if (kind === "unwritten") return text.edited;
  // "Skipped" has said as much as the lead would.
  return kind === "skipped" ? explain(error).detail : error && describeStoredProblem(error, target, endOf(job)).text;
}

/** What a job skipped, left unwritten or failed at, and why. */
export function JobNotes({ job }: { job: Job }) {
  const { notes = [], counts } = job;
  if (notes.length === 0) return null;
  const unlisted = noted.reduce((sum, key) => sum + (counts?.[key] ?? 0), 0) - notes.length;
  return (
    <details className="job-notes">
      <summary>{text.details}</summary>
      <ul className="plain-list" tabIndex={0} aria-label={text.details}>
        {notes.map((note, position) => (
          <li key={position}>
            <strong>{text.notes[note.kind]}</strong>
            <span>{subjectOf(note, job)}</span>
            <span className="muted">{reasonOf(note, job)}</span>
          </li>
        ))}
      </ul>
      {unlisted > 0 && <p className="small muted">{text.more(unlisted)}</p>}
    </details>
  );
}
