import "./content.css";
import { AppWindow } from "lucide-react";
import { useDeferredValue } from "react";
import type { Block, Role } from "../../../shared/content";
import { Boundary } from "../../kit/boundary";
import { openDialog } from "../../state/view-store";
import { FileCard } from "./file-card";
import { Markdown, Picture } from "./markdown";
import { Preview } from "./preview";
import { contentText } from "./text";

function ReplyText({ text }: { text: string }) {
  return (
    <Boundary fallback={<p className="prose typed">{text}</p>}>
      <Markdown text={useDeferredValue(text)} />
    </Boundary>
  );
}

export function BlockView({ block, role }: { block: Block; role: Role }) {
  if (block.type === "text") {
    return role === "user" ? <p className="prose typed own">{block.text}</p> : <ReplyText text={block.text} />;
  }
  if (block.type === "image") {
    return (
      <div className="prose">
        <Picture src={block.src} alt={block.alt} />
      </div>
    );
  }
  if (block.kind === "file" && !block.source) return <FileCard block={block} />;
  return (
    <button className="artifact-card row" onClick={() => openDialog(<Preview piece={block} />)}>
      <AppWindow aria-hidden />
      <span className="grow">
        <strong className="clip">{block.title ?? contentText.untitled}</strong>
        <span className="small muted">{block.partial ? contentText.partialArtifact : contentText.artifact}</span>
      </span>
      <span className="small muted">{contentText.preview}</span>
    </button>
  );
}
