import type { Job } from "../../shared/methods/jobs";
import { formatList } from "../../shared/text/format";
import { fileNameOf } from "../kit/wording";
import { jobText as text } from "./job-text";
import { labelOf } from "./pane-store";

/** The site that a sync reads, or the only one that a round asks. */
export function siteOf({ resume, targets }: Job): string | undefined {
  if (resume?.method === "sync") return String(resume.params.target);
  return targets?.length === 1 ? targets[0] : undefined;
}

/** The paths that an import reads. */
export function importedFiles({ resume }: Job): string[] {
  const files = resume?.method === "import" ? resume.params.files : undefined;
  return Array.isArray(files) ? files.map(String) : [];
}

/** When it ended, in milliseconds since the epoch. One that has not ended counts from its start. */
export const endOf = ({ ended_at, started_at }: Job) => Date.parse(ended_at ?? started_at);

export function titleOf(job: Job): string {
  const { kind, path, targets, title } = job;
  const [site, files] = [siteOf(job), importedFiles(job)];
  if (kind === "round" && targets) return text.titles.round(formatList(targets.map(labelOf)));
  if (kind === "sync" && site) return text.titles.sync(labelOf(site));
  if (files.length > 0) return text.titles.import(files.map(fileNameOf).join(", "));
  // A run of several flows records their number only in its English title.
  if (kind === "flow" && /^\d+ flows$/.test(title)) return text.titles.flows(Number.parseInt(title));
  return kind === "export" && path ? text.titles[job.writes ?? "export"](fileNameOf(path)) : title;
}

export const amountOf = ({ done, total }: Job) => (total === undefined ? text.done(done) : text.doneOf(done, total));

/** What came of a job. One that an earlier release stored has only its summary in English. */
export function outcomeOf(job: Job): string {
  if (!job.counts) return job.state === "done" && job.summary ? job.summary : amountOf(job);
  const wordings: Partial<Record<string, (count: number) => string>> = text.counts;
  const parts = Object.entries(job.counts).flatMap(([key, count]) => (count > 0 ? (wordings[key]?.(count) ?? []) : []));
  return parts.join(", ") || text.nothing;
}
