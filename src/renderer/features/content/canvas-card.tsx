import { AppWindow, Paperclip } from "lucide-react";
import type { Block, Role } from "../../../shared/content";
import { reportFailure } from "../../state/status-store";
import { openDialog } from "../../state/view-store";
import { savePiece } from "./pieces";
import { Preview } from "./preview";
import { contentText as text } from "./text";

type Canvas = Extract<Block, { type: "canvas" }>;

/** A file that is not text has no preview, so it is saved instead. One that the export lacked offers nothing. */
function actionOf(block: Canvas): { label: string; run: () => void } | undefined {
  if (block.kind !== "file" || block.source)
    return { label: text.preview, run: () => openDialog(<Preview piece={block} />) };
  return block.src ? { label: text.save, run: () => reportFailure(savePiece(block)) } : undefined;
}

function captionOf({ source, src, partial }: Canvas, isFile: boolean): string {
  if (isFile) return source || src ? text.file : text.missingFile;
  return partial ? text.partialArtifact : text.artifact;
}

/** An artifact or an uploaded file, as it stands in a turn. */
export function CanvasCard({ block, role }: { block: Canvas; role: Role }) {
  // An export may hold only the text that was extracted from an upload, which is then not marked as a file.
  const isFile = block.kind === "file" || (role === "user" && !block.kind && block.source !== undefined);
  const Icon = isFile ? Paperclip : AppWindow;
  const action = actionOf(block);
  return (
    <button className="artifact-card row" title={block.title} disabled={!action} onClick={action?.run}>
      <Icon aria-hidden />
      <span className="grow">
        <strong className="clip">{block.title ?? text.untitled}</strong>
        <span className="small muted">{captionOf(block, isFile)}</span>
      </span>
      {action && <span className="small muted">{action.label}</span>}
    </button>
  );
}
