import { diffWords, type Change } from "diff";
import { useMemo, useState } from "react";
import { blocksToMarkdown } from "../../../shared/conversation/to-markdown";
import type { ExchangeView } from "../../../shared/window-chat";
import { Dialog } from "../../kit/dialog";
import { labelOf } from "../../state/pane-store";
import { closeDialog } from "../../state/view-store";
import { text } from "./text";

/** The comparison takes time that grows with the square of the differences, and the window waits for it. */
const patienceMs = 1500;

function Side({ changes, side }: { changes: Change[]; side: "left" | "right" }) {
  const Mark = side === "left" ? "del" : "ins";
  const own = changes.filter(({ added, removed }) => !(side === "left" ? added : removed));
  return (
    <p className="prose typed">
      {own.map(({ value, added, removed }, position) =>
        added || removed ? <Mark key={position}>{value}</Mark> : value,
      )}
    </p>
  );
}

/** Two of a round's replies side by side, with the words that only one of them has marked. */
export default function Differences({ replies }: { replies: ExchangeView[] }) {
  const [pair, setPair] = useState({ left: 0, right: 1 });
  const [left = "", right = ""] = [pair.left, pair.right].map((at) => blocksToMarkdown(replies[at]?.blocks ?? []));
  const changes = useMemo(() => diffWords(left, right, { timeout: patienceMs }), [left, right]);
  const count = changes?.filter(({ added, removed, value }) => (added || removed) && value.trim()).length;
  const sides = ["left", "right"] as const;
  return (
    <Dialog title={text.differences} kind="wide" onClose={closeDialog}>
      <div className="scroll differences" tabIndex={0}>
        {sides.map((side) => (
          <select
            key={side}
            className="input"
            aria-label={text[side]}
            value={pair[side]}
            onChange={(event) => setPair({ ...pair, [side]: Number(event.target.value) })}
          >
            {replies.map(({ target }, position) => (
              <option key={position} value={position}>
                {labelOf(target)}
              </option>
            ))}
          </select>
        ))}
        {changes && sides.map((side) => <Side key={side} changes={changes} side={side} />)}
      </div>
      <p className="bar foot differences-note small muted" role="status">
        {count === undefined ? text.tooLong : count === 0 ? text.same : text.marked(count)}
      </p>
    </Dialog>
  );
}
