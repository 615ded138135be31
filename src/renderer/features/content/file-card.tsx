import { Paperclip } from "lucide-react";
import type { Block } from "../../../shared/content";
import { catalogue } from "../../../shared/text/catalogue";
import { reportFailure } from "../../state/status-store";
import { savePiece } from "./pieces";

// The French is model-translated.
const text = catalogue({
  en: { file: "File", missing: "File, not in the archive", save: "Save" },
  fr: { file: "Fichier", missing: "Fichier absent des archives", save: "Enregistrer" },
});

/** An imported file that is not text, and so has no preview. */
export function FileCard({ block }: { block: Extract<Block, { type: "canvas" }> }) {
  return (
    <button className="artifact-card row" disabled={!block.src} onClick={() => reportFailure(savePiece(block))}>
      <Paperclip aria-hidden />
      <span className="grow">
        <strong className="clip">{block.title}</strong>
        <span className="small muted">{block.src ? text.file : text.missing}</span>
      </span>
      {block.src && <span className="small muted">{text.save}</span>}
    </button>
  );
}
