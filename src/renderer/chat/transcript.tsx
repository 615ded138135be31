import { ExternalLink, Globe } from "lucide-react";
import { useBlocks } from "../blocks/use-blocks";
import { call } from "../bridge";
import { BlockView } from "../content/block-view";
import { Button } from "../kit/buttons";
import { Empty, Failed } from "../kit/empty";
import { attempt } from "../shell/shell-store";

/** Stands in the place of a pane that lives in the person's own browser. */
export default function Transcript({ target }: { target: string }) {
  const { value: blocks, error, retry } = useBlocks(target);
  return (
    <>
      <div className="bar">
        <span className="grow clip muted">Runs in your own browser</span>
        <Button icon={ExternalLink} onClick={() => attempt(call("show", { target }))}>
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
