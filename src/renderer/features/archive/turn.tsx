import { ChevronLeft, ChevronRight } from "lucide-react";
import { textOf } from "../../../shared/content";
import type { StoredTurn } from "../../../shared/methods/archive";
import { IconButton } from "../../kit/buttons";
import { windowCall } from "../../state/bridge";
import { BlockView } from "../content/block-view";
import { CopyButton } from "../content/copy-button";
import { Markdown } from "../content/markdown";
import { text } from "./text";
import type { Step } from "./thread";

export function Turn({ step: { turn, versions }, pick }: { step: Step; pick: (id: string) => void }) {
  const position = versions.indexOf(turn);
  const toVersion = (other: StoredTurn | undefined) => ({ disabled: !other, onClick: () => other && pick(other.id) });
  return (
    <article className="turn stack" data-role={turn.role} data-turn={turn.id} aria-label={text.reader.roles[turn.role]}>
      {turn.after_gap && <p className="small muted gap">{text.reader.gap}</p>}
      {turn.thinking && (
        <details>
          <summary>{text.reader.thinking}</summary>
          <Markdown text={turn.thinking} />
        </details>
      )}
      {turn.blocks.map((block, index) => (
        <BlockView key={index} block={block} role={turn.role} />
      ))}
      <footer className="small muted">
        <CopyButton label={text.reader.copy} copy={() => windowCall("copy", textOf(turn.blocks))} />
        {versions.length > 1 && (
          <>
            <IconButton icon={ChevronLeft} label={text.reader.previousVersion} {...toVersion(versions[position - 1])} />
            {text.reader.version(position + 1, versions.length)}
            <IconButton icon={ChevronRight} label={text.reader.nextVersion} {...toVersion(versions[position + 1])} />
          </>
        )}
        {turn.model && <span className="clip model">{turn.model}</span>}
        {!turn.complete && <span className="badge warn">{text.partial}</span>}
      </footer>
    </article>
  );
}
