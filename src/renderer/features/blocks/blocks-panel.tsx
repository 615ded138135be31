import "./blocks.css";
import {
  AppWindow,
  Code,
  Crosshair,
  Download,
  FileText,
  FolderDown,
  History,
  Image,
  Layers,
  User,
  X,
} from "lucide-react";
import { lazy, useState } from "react";
import type { Block } from "../../../shared/content";
import { codeBlocks } from "../../../shared/markdown/code-blocks";
import { Button, IconButton } from "../../kit/buttons";
import { Empty, Failed } from "../../kit/empty";
import { stripMarkdown } from "../../kit/wording";
import { call, windowCall } from "../../state/bridge";
import { labelOf, setSide, usePanes } from "../../state/pane-store";
import { setComparing } from "../../state/session-store";
import { reportFailure, showStatus } from "../../state/status-store";
import { useBlocks, type LiveBlock } from "../../state/use-blocks";
import { openDialog } from "../../state/view-store";
import { CopyButton } from "../content/copy-button";
import { copyPiece, savePiece, titleOf, type Piece } from "../content/pieces";
import { text } from "./text";

const Preview = lazy(async () => ({ default: (await import("../content/preview")).Preview }));

const icons = { text: FileText, code: Code, canvas: AppWindow, image: Image };
const parsed = new WeakMap<Block, Piece[]>();

function piecesOf(block: Block): Piece[] {
  if (block.type !== "text") return [block];
  const pieces = parsed.get(block) ?? [
    block,
    ...codeBlocks(block.text).map((code): Piece => ({ type: "code", ...code })),
  ];
  parsed.set(block, pieces);
  return pieces;
}

async function saveAll(target: string): Promise<void> {
  const out = await windowCall("pickFolder", text.saveIn);
  if (!out) return;
  await call("extract.all", { target, out });
  showStatus({ text: text.saved(labelOf(target)), path: out });
}

async function jump(target: string, index: number): Promise<void> {
  setComparing(false);
  const { shown } = await call("reveal", { target, index, whole: false });
  if (!shown) showStatus({ text: text.gone });
}

function Row({ target, info, piece }: { target: string; info: LiveBlock["info"]; piece: Piece }) {
  const own = info.role === "user" && piece.type === "text";
  const Icon = own ? User : icons[piece.type];
  const title = piece.type === "text" ? (own ? text.you : text.reply) : titleOf(piece);
  return (
    <li className="block-row" aria-label={`${info.index} ${title}`}>
      <button title={text.preview} onClick={() => openDialog(<Preview piece={piece} />)}>
        <span className="row">
          <Icon aria-hidden className="muted" />
          <strong className="clip">{title}</strong>
          {info.partial && <span className="badge warn">{text.partial}</span>}
          <span className="index small muted">{piece.type !== "code" && info.index}</span>
        </span>
        {piece.type === "text" && <span className="excerpt">{own ? info.preview : stripMarkdown(info.preview)}</span>}
        {piece.type === "code" && <code className="excerpt">{piece.code.slice(0, 200)}</code>}
        {piece.type === "image" && piece.src.startsWith("data:image/") && <img src={piece.src} alt="" />}
      </button>
      <div className="block-actions">
        <IconButton icon={Crosshair} label={text.jump} onClick={() => reportFailure(jump(target, info.index))} />
        <CopyButton label={text.copy} copy={() => copyPiece(piece)} />
        <IconButton icon={Download} label={text.save} onClick={() => reportFailure(savePiece(piece))} />
      </div>
    </li>
  );
}

function BlockList({ target }: { target: string }) {
  const { value: blocks, error, retry } = useBlocks(target);
  const [kind, setKind] = useState("all");
  if (error) return <Failed title={text.unlisted} error={error} retry={retry} />;
  if (!blocks) return null;
  if (blocks.length === 0) {
    return <Empty icon={Layers} title={text.empty} text={text.emptyHint} />;
  }
  const rows = blocks.flatMap(({ info, block }) =>
    piecesOf(block).flatMap((piece, part) =>
      kind === "all" || kind === piece.type ? (
        <Row key={`${info.index}.${part}`} target={target} info={info} piece={piece} />
      ) : (
        []
      ),
    ),
  );
  return (
    <>
      <div className="block-kinds" role="group" aria-label={text.kind}>
        {Object.entries(text.kinds).map(([name, label]) => (
          <Button key={name} look="quiet" aria-pressed={kind === name} onClick={() => setKind(name)}>
            {label}
          </Button>
        ))}
      </div>
      <ul className="scroll plain-list block-list">{rows}</ul>
      <footer className="bar foot">
        <span className="grow small muted">{text.count(rows.length)}</span>
        <IconButton
          icon={History}
          label={text.earlier}
          onClick={() => reportFailure(call("list", { target }).then(retry))}
        />
        <Button icon={FolderDown} onClick={() => reportFailure(saveAll(target))}>
          {text.saveAll}
        </Button>
      </footer>
    </>
  );
}

export default function BlocksPanel() {
  const pane = usePanes(({ live, focused }) => (focused === undefined ? undefined : live[focused]));
  return (
    <>
      <header className="bar">
        <h2>{text.blocks}</h2>
        <span className="grow clip muted">{pane && labelOf(pane.name)}</span>
        <IconButton icon={X} label={text.close} shortcut="blocks" onClick={() => setSide("none")} />
      </header>
      {pane && ["ready", "replying", "limit"].includes(pane.state) ? (
        <BlockList key={pane.name} target={pane.name} />
      ) : (
        <Empty icon={Layers} title={text.noConversation} text={text.noConversationHint} />
      )}
    </>
  );
}
