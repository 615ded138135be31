import type { Job } from "../../shared/methods/jobs";
import { fileNameOf } from "../kit/wording";
import { jobText as text } from "./job-text";
import { labelOf } from "./pane-store";

/** The site that a sync reads. */
export function siteOf({ resume }: Job): string | undefined {
  return resume?.method === "sync" ? String(resume.params.target) : undefined;
}

export function titleOf(job: Job): string {
  const { kind, path, resume, title } = job;
  const [site, files] = [siteOf(job), resume?.params.files];
  if (site) return text.titles.sync(labelOf(site));
  if (kind === "import" && Array.isArray(files)) return text.titles.import(files.map(fileNameOf).join(", "));
  return kind === "export" && path ? text.titles.export(fileNameOf(path)) : title;
}

export const amountOf = ({ done, total }: Job) => (total === undefined ? text.done(done) : text.doneOf(done, total));

/** What came of a job. One that an earlier release stored has only its summary in English. */
export function outcomeOf(job: Job): string {
  if (!job.counts) return job.state === "done" && job.summary ? job.summary : amountOf(job);
  const wordings: Partial<Record<string, (count: number) => string>> = text.counts;
  const parts = Object.entries(job.counts).flatMap(([key, count]) => (count > 0 ? (wordings[key]?.(count) ?? []) : []));
  return parts.join(", ") || text.nothing;
}
