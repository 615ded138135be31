import { ExternalLink, Globe } from "lucide-react";
import { Button } from "../../kit/buttons";
import { Empty, Failed } from "../../kit/empty";
import { call } from "../../state/bridge";
import { reportFailure } from "../../state/status-store";
import { useBlocks } from "../../state/use-blocks";
import { BlockView } from "../content/block-view";

/** The conversation of a pane that runs in the person's own browser, shown where an embedded pane would be. */
export default function Transcript({ target }: { target: string }) {
  const { value: blocks, error, retry } = useBlocks(target);
  return (
    <>
      <div className="bar">
        <span className="grow clip muted">Runs in your own browser</span>
        <Button icon={ExternalLink} onClick={() => reportFailure(call("show", { target }))}>
          Show the browser
        </Button>
      </div>
      {error !== undefined && <Failed title="The conversation can't be read" error={error} retry={retry} />}
      {blocks?.length === 0 && <Empty icon={Globe} title="No messages yet" text="The conversation shows here too." />}
      {Boolean(blocks?.length) && (
        <div className="scroll transcript" role="log" aria-label="Transcript" tabIndex={0}>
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
