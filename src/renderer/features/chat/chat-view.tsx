import "./chat.css";
import { MessagesSquare, Plus } from "lucide-react";
import { Fragment, lazy, useRef } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { Boundary } from "../../kit/boundary";
import { Button } from "../../kit/buttons";
import { Empty } from "../../kit/empty";
import { runCommand } from "../../state/commands";
import { changeLayout, demo, labelOf, setSide, showPane, usePanes } from "../../state/pane-store";
import { useSessions } from "../../state/session-store";
import { Composer } from "../composer/composer";
import { ChatHeader } from "./chat-header";
import { Pane } from "./pane";
import { text } from "./text";
import { useTooNarrow } from "./use-too-narrow";
import { Welcome } from "./welcome";

const Compare = lazy(() => import("../compare/compare"));
const BlocksPanel = lazy(() => import("../blocks/blocks-panel"));

function Panes({ onlyFocused }: { onlyFocused: boolean }) {
  const visible = usePanes((panes) => panes.visible);
  const alone = usePanes(({ focused }) => (onlyFocused ? focused : undefined));
  if (visible.length === 0) {
    return (
      <div className="card grow">
        <Empty icon={MessagesSquare} title={text.noPane} text={text.noPaneHint}>
          <Button look="primary" icon={Plus} onClick={() => runCommand("add")}>
            {text.addSite}
          </Button>
          <Button onClick={() => showPane(demo)}>{text.openDemo}</Button>
        </Empty>
      </div>
    );
  }
  if (alone) {
    return (
      <div className="grow alone">
        {visible.length > 1 && (
          <div className="pane-notice" role="status" data-calm>
            <p className="grow">{text.squeezedOut(visible.filter((other) => other !== alone).map(labelOf))}</p>
            <Button onClick={() => setSide("none")}>{text.showAll}</Button>
          </div>
        )}
        <Pane key={alone} target={alone} position={visible.indexOf(alone)} />
      </div>
    );
  }
  const { sizes } = usePanes.getState();
  const shares = Object.fromEntries(visible.map((target) => [target, sizes[target] ?? 100 / visible.length]));
  return (
    <Group
      key={visible.join()}
      defaultLayout={shares}
      onLayoutChanged={(sizes, { isUserInteraction }) => isUserInteraction && changeLayout({ sizes })}
    >
      {visible.map((target, position) => (
        <Fragment key={target}>
          {position > 0 && <Separator className="divider" aria-label={text.resize(labelOf(target))} />}
          <Panel id={target} minSize={150}>
            <Pane target={target} position={position} />
          </Panel>
        </Fragment>
      ))}
    </Group>
  );
}

export function ChatView() {
  const side = usePanes((panes) => panes.side);
  const comparing = useSessions((sessions) => sessions.comparing);
  const stage = useRef<HTMLDivElement>(null);
  const tooNarrow = useTooNarrow(
    stage,
    usePanes((panes) => panes.visible.length),
  );
  return (
    <>
      <div className="chat grow">
        <ChatHeader />
        <div ref={stage} className="chat-stage">
          <Boundary>{comparing ? <Compare /> : <Panes onlyFocused={tooNarrow && side !== "none"} />}</Boundary>
        </div>
        <Composer />
      </div>
      {side !== "none" && (
        <aside className="card side-panel" aria-label={side === "blocks" ? text.blocks : text.welcome.label}>
          <Boundary key={side}>{side === "blocks" ? <BlocksPanel /> : <Welcome />}</Boundary>
        </aside>
      )}
    </>
  );
}
