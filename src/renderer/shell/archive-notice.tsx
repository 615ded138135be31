import type { ArchiveNotice as Notice } from "../../shared/methods/archive";
import { catalogue } from "../../shared/text/catalogue";
import { plural } from "../../shared/text/format";
import { Button } from "../kit/buttons";
import { call, windowCall } from "../state/bridge";
import { reportFailure } from "../state/status-store";
import { useQuery } from "../state/use-query";
import { openDialog } from "../state/view-store";

// The French is model-translated.
const text = catalogue({
  en: {
    indexRebuilt: "An index of the archive was damaged, and has been rebuilt. No conversation was lost.",
    removed: "The archive was removed while the app was running, so a new one was started.",
    recovered: (count: number) =>
      `The archive was damaged. ${plural(count, "# conversation was recovered", "# conversations were recovered")}.`,
    partial: (count: number) => plural(count, "# of them is incomplete.", "# of them are incomplete."),
    restore: "Import a backup or an export to bring back what is missing.",
    import: "Import…",
    showCopy: "Show the damaged file",
    dismiss: "Dismiss",
  },
  fr: {
    indexRebuilt: "Un index des archives était endommagé et a été reconstruit. Aucune conversation n’a été perdue.",
    removed: "Les archives ont été supprimées pendant que l’application était ouverte. De nouvelles ont été créées.",
    recovered: (count) =>
      `Les archives étaient endommagées. ${plural(count, "# conversation a été récupérée", "# conversations ont été récupérées")}.`,
    partial: (count) => plural(count, "# est incomplète.", "# sont incomplètes."),
    restore: "Importez une sauvegarde ou un export pour retrouver ce qui manque.",
    import: "Importer…",
    showCopy: "Afficher le fichier endommagé",
    dismiss: "Ignorer",
  },
});

function sentencesOf(notice: Notice): string[] {
  if (notice.kind === "index_rebuilt") return [text.indexRebuilt];
  if (notice.kind === "removed") return [text.removed, text.restore];
  const partial = notice.partial > 0 ? [text.partial(notice.partial)] : [];
  return [text.recovered(notice.conversations), ...partial, text.restore];
}

/** It has a bar of its own, because the next message would replace it in the status bar. */
export function ArchiveNotice() {
  const { value: notice, retry } = useQuery(
    "notice",
    (signal) => call("history.notice", {}, { signal }),
    ({ type }) => type === "archive_notice",
  );
  if (!notice) return null;
  return (
    <div className="archive-notice row" role="alert">
      <p className="grow">{sentencesOf(notice).join(" ")}</p>
      {notice.kind !== "index_rebuilt" && <Button onClick={() => openDialog("import")}>{text.import}</Button>}
      {notice.kind === "recovered" && (
        <Button onClick={() => reportFailure(windowCall("showInFolder", notice.damaged_copy))}>{text.showCopy}</Button>
      )}
      <Button onClick={() => reportFailure(call("history.dismiss_notice", {}).then(retry))}>{text.dismiss}</Button>
    </div>
  );
}
