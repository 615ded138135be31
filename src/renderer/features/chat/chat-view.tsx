import "./chat.css";
import { MessagesSquare, Plus } from "lucide-react";
import { Fragment, lazy, useRef } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { Boundary } from "../../kit/boundary";
import { Button } from "../../kit/buttons";
import { Empty } from "../../kit/empty";
import { runCommand } from "../../state/commands";
import { useExchanges } from "../../state/exchange-store";
import { changeLayout, demo, labelOf, showPane, usePanes } from "../../state/pane-store";
import { Composer } from "../composer/composer";
import { Pane } from "./pane";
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
        <Empty icon={MessagesSquare} title="No pane is open" text="Add the chat sites that you use, or open the demo.">
          <Button look="primary" icon={Plus} onClick={() => runCommand("add")}>
            Add a site
          </Button>
          <Button onClick={() => showPane(demo)}>Open the demo</Button>
        </Empty>
      </div>
    );
  }
  if (alone) {
    return (
      <div className="grow">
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
          {position > 0 && <Separator className="divider" aria-label={`Resize ${labelOf(target)}`} />}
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
  const comparing = useExchanges((exchanges) => exchanges.comparing);
  const stage = useRef<HTMLDivElement>(null);
  const tooNarrow = useTooNarrow(
    stage,
    usePanes((panes) => panes.visible.length),
  );
  return (
    <>
      <h1 className="unseen">Chat</h1>
      <div className="chat grow">
        <div ref={stage} className="chat-stage">
          <Boundary>{comparing ? <Compare /> : <Panes onlyFocused={tooNarrow && side !== "none"} />}</Boundary>
        </div>
        <Composer />
      </div>
      {side !== "none" && (
        <aside className="card side-panel" aria-label={side === "blocks" ? "Blocks" : "Welcome"}>
          <Boundary key={side}>{side === "blocks" ? <BlocksPanel /> : <Welcome />}</Boundary>
        </aside>
      )}
    </>
  );
}
