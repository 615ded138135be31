import "./content.css";
import { useDeferredValue } from "react";
import type { Block, Role } from "../../../shared/content";
import { Boundary } from "../../kit/boundary";
import { CanvasCard } from "./canvas-card";
import { Markdown, Picture } from "./markdown";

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
  return <CanvasCard block={block} role={role} />;
}
