import { parse } from "node:path";
import type { PageResult } from "../../shared/page-calls";
import type { PageRequest } from "../panes/requests";

type Signs = PageResult<"uploadSigns">;

/** Sites shorten a long name, but keep this much of its start. */
const keptOfName = 8;

export interface UploadFacts {
  names: string[];
  before: Signs;
  now: Signs;
  /** The page's requests since the files were picked. */
  requests: readonly PageRequest[];
  /** The input is plainly the composer's, so a site that leaves the files in it will read them on sending. */
  ownInput: boolean;
}

/** Whether a site that has no `upload_confirmation` has taken the files, refused them, or shown neither so far. */
export function judgeUpload(facts: UploadFacts): { taken: boolean; refusal?: string } {
  const { names, before, now } = facts;
  // Chromium reports that a request has a body, but not its text, when the body is a file.
  const uploads = facts.requests.filter(
    ({ hasBody, sent }) =>
      hasBody &&
      (/^\S* $/.test(sent) || names.some((name) => sent.includes(name) || sent.includes(encodeURIComponent(name)))),
  );
  const last = uploads.at(-1);
  const count = (text: string, name: string) => text.split(parse(name).name.slice(0, keptOfName)).length;
  const alert = now.alerts.find((words) => !before.alerts.includes(words));
  if (alert) return { taken: false, refusal: `it says "${alert.slice(0, 200)}"` };
  if (uploads.some(({ endedAt }) => !endedAt)) return { taken: false };
  if (last && (last.failure || (last.status ?? 0) >= 400))
    return { taken: false, refusal: `its upload failed (${last.failure ?? `HTTP ${last.status}`})` };
  const named = names.filter((name) => count(now.text, name) > count(before.text, name)).length;
  const shown = named + Math.max(0, now.pictures - before.pictures) >= names.length;
  const renamed = named === 0 && uploads.length > 0 && now.text !== before.text;
  return { taken: shown || renamed || (facts.ownInput && now.held === names.length) };
}
