import { limits } from "../../shared/limits";
import type { Boot } from "../../shared/window";
import type { Draft } from "../../shared/window-chat";
import { createStore } from "../kit/store";
import { onEvent, pathOf, windowCall } from "./bridge";
import { text } from "./chat-text";
import { coalesced } from "./coalesced";
import { usePanes } from "./pane-store";
import { tickedTargets } from "./session-store";
import { reportFailure } from "./status-store";

export const emptyDraft: Draft = { text: "", files: [], template: undefined, params: undefined };

interface Drafts {
  draft: Draft;
  /** Prompts sent from the composer, the oldest first. */
  earlier: string[];
  /** Why files were refused, until the person attaches or sends again. */
  refusals: string[];
}

const [useDraft, setDrafts] = createStore<Drafts>({ draft: emptyDraft, earlier: [], refusals: [] });
export { useDraft };
const { getState: drafts } = useDraft;

const save = () => reportFailure(windowCall("saveDraft", { draft: drafts().draft, targets: tickedTargets() }));

export function editDraft(change: Partial<Draft>): void {
  setDrafts({ draft: { ...drafts().draft, ...change } });
  save();
}

export const dismissRefusals = () => setDrafts({ refusals: [] });

/** Puts back a prompt that could not be sent, in front of whatever has been written since. */
export function restoreDraft(unsent: Draft): void {
  const { text, files } = drafts().draft;
  const texts = [unsent.text, text].filter(Boolean);
  editDraft({ ...unsent, text: texts.join("\n\n"), files: [...new Set([...unsent.files, ...files])] });
}

/** Attaches the files that can be sent, and says why the others can't. */
export async function attachFiles(files: File[]): Promise<void> {
  dismissRefusals();
  const refuse = (reason: string) => setDrafts({ refusals: [...drafts().refusals, reason] });
  for (const file of files) {
    if (file.size >= limits.attachmentBytes) {
      refuse(text.tooBig(file.name, limits.attachmentBytes / 2 ** 20));
      continue;
    }
    const path = await pathOf(file);
    await windowCall("checkAttachment", path).then(
      () => editDraft({ files: [...new Set([...drafts().draft.files, path])] }),
      () => refuse(text.unreadable(file.name)),
    );
  }
}

const refreshEarlier = coalesced(async () => setDrafts({ earlier: await windowCall("earlierPrompts") }));

export function followDraft({ draft }: Boot): void {
  if (draft) setDrafts({ draft });
  // Whether the draft may be on disk depends on the sites that it is for.
  usePanes.subscribe((now, before) => {
    const changed = now.recipients !== before.recipients || now.visible !== before.visible;
    if (changed && drafts().draft.text && tickedTargets().length > 0) save();
  });
  onEvent(({ type }) => (type === "archive_changed" || type === "sessions_changed") && refreshEarlier());
  refreshEarlier();
}
