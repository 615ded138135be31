import "./content.css";
import { Code, Download, Play } from "lucide-react";
import { useState } from "react";
import { Button, IconButton } from "../../kit/buttons";
import { Dialog } from "../../kit/dialog";
import { windowCall } from "../../state/bridge";
import { reportFailure } from "../../state/status-store";
import { useQuery } from "../../state/use-query";
import { closeDialog } from "../../state/view-store";
import { CopyButton } from "./copy-button";
import { Markdown, Picture } from "./markdown";
import { copyPiece, savePiece, sourceOf, titleOf, type Piece } from "./pieces";
import { contentText } from "./text";

function fenced({ text, language }: { text: string; language: string }): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language.replace(/[`\s]/g, "")}\n${text}\n${fence}`;
}

function pageOf(piece: Piece): string | undefined {
  if (piece.type !== "canvas") return undefined;
  const { source, html } = piece;
  if (!source) return html;
  // A document reads best as our own Markdown, unless it has working parts, which Markdown loses.
  if (source.language === "markdown" && /<(script|style|canvas|input|select)\b/i.test(html)) return html;
  return /^(html|svg)$/i.test(source.language) ? source.text : undefined;
}

/** An artifact is untrusted code, so its scripts run only after the person asks for that. */
function Sandbox({ html }: { html: string }) {
  const [scripts, setScripts] = useState(false);
  const { value: url } = useQuery(html, () =>
    windowCall(
      "preview",
      `<!doctype html><style>:where(body){margin:20px;font:14px/1.5 system-ui,sans-serif}</style>${html}`,
    ),
  );
  return (
    <>
      {url && (
        <iframe key={String(scripts)} title={contentText.frame} sandbox={scripts ? "allow-scripts" : ""} src={url} />
      )}
      <div className="bar foot">
        <p className="grow small muted sandbox-note">{contentText.sandboxed}</p>
        {!scripts && /<script|\son\w+=/i.test(html) && (
          <Button icon={Play} onClick={() => setScripts(true)}>
            {contentText.runScripts}
          </Button>
        )}
      </div>
    </>
  );
}

function Contents({ piece, raw }: { piece: Piece; raw: boolean }) {
  if (piece.type === "image") return <Picture src={piece.src} alt={piece.alt} />;
  const source = sourceOf(piece);
  const isProse = piece.type !== "code" && /^(markdown|md)$/.test(source.language) && !raw;
  return <Markdown text={isProse ? source.text : fenced(source)} />;
}

export function Preview({ piece }: { piece: Piece }) {
  const [raw, setRaw] = useState(false);
  const page = raw ? undefined : pageOf(piece);
  const tools = (
    <>
      {(piece.type === "canvas" || piece.type === "text") && (
        <Button look="quiet" icon={Code} aria-pressed={raw} onClick={() => setRaw(!raw)}>
          {contentText.source}
        </Button>
      )}
      <CopyButton label={contentText.copy} copy={() => copyPiece(piece)} />
      <IconButton icon={Download} label={contentText.save} onClick={() => reportFailure(savePiece(piece))} />
    </>
  );
  return (
    <Dialog title={titleOf(piece)} kind="wide" tools={tools} onClose={closeDialog}>
      {page === undefined ? (
        <div className="scroll preview" tabIndex={0}>
          <Contents piece={piece} raw={raw} />
        </div>
      ) : (
        <Sandbox html={page} />
      )}
    </Dialog>
  );
}
