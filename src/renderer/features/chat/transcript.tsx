import { ExternalLink, Globe } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../../kit/buttons";
import { Empty, Failed } from "../../kit/empty";
import { call } from "../../state/bridge";
import { reportFailure } from "../../state/status-store";
import { useBlocks } from "../../state/use-blocks";
import { BlockView } from "../content/block-view";
import { text } from "./text";

/** The conversation of a pane that runs in the person's own browser or in a desktop app, shown where an embedded pane would be. */
export default function Transcript({ target, bar }: { target: string; bar?: ReactNode }) {
  const { value: blocks, error, retry } = useBlocks(target);
  return (
    <>
      {bar ?? (
        <div className="bar">
          <span className="grow clip muted">{text.transcript.inBrowser}</span>
          <Button icon={ExternalLink} onClick={() => reportFailure(call("show", { target }))}>
            {text.transcript.showBrowser}
          </Button>
        </div>
      )}
      {error !== undefined && <Failed title={text.transcript.unreadable} error={error} retry={retry} />}
      {blocks?.length === 0 && <Empty icon={Globe} title={text.transcript.empty} text={text.transcript.emptyHint} />}
      {Boolean(blocks?.length) && (
        <div className="scroll transcript" role="log" aria-label={text.transcript.label} tabIndex={0}>
          <div className="stack">
            {blocks?.map(({ info, block }) => (
              <BlockView key={info.index} block={block} role={info.role} />
            ))}
          </div>
        </div>
      )}
    </>
  );
}
