import type { KeptMirror } from "../../../shared/methods/mirror";
import { formatDateTime } from "../../../shared/text/format";
import { Button } from "../../kit/buttons";
import { problemOf } from "../../kit/problem";
import { fileNameOf } from "../../kit/wording";
import { call, windowCall } from "../../state/bridge";
import { startJob } from "../../state/job-store";
import { labelOf } from "../../state/pane-store";
import { reportFailure } from "../../state/status-store";
import { useQuery } from "../../state/use-query";
import { text } from "./mirror-text";
import { Setting } from "./setting";

async function chooseFolder(): Promise<void> {
  const dir = await windowCall("pickFolder", text.pickerTitle);
  if (dir) await startJob((options) => call("mirror", { dir, keep: true }, options));
}

function stateOf({ error, updated_at }: KeptMirror): string {
  if (!error) return updated_at ? text.current(formatDateTime(updated_at)) : text.waiting;
  const { missing, note } = error.details ?? {};
  if (missing) return text.missing;
  return typeof note === "string" ? text.noteFailed(fileNameOf(note)) : problemOf(error);
}

function KeptFolder({ mirror }: { mirror: KeptMirror }) {
  const { dir, target, error } = mirror;
  return (
    <div className="setting row" role="group" aria-label={dir}>
      <div className="grow">
        <h3 className="clip" title={dir}>
          {dir}
        </h3>
        <p className={error ? "small" : "small muted"} role={error ? "alert" : undefined}>
          {stateOf(mirror)} {target && text.only(labelOf(target))}
        </p>
      </div>
      <Button look="quiet" onClick={() => reportFailure(windowCall("showInFolder", dir))}>
        {text.show}
      </Button>
      <Button onClick={() => reportFailure(call("mirror.stop", { dir }))}>{text.stop}</Button>
    </div>
  );
}

export function MirrorSettings() {
  const { value: mirrors = [], error } = useQuery(
    "mirrors",
    (signal) => call("mirror.list", {}, { signal }),
    ({ type }) => type === "mirrors_changed",
  );
  return (
    <section className="setting-group" aria-label={text.title}>
      <Setting title={text.title} text={error ? problemOf(error) : text.hint}>
        <Button onClick={() => reportFailure(chooseFolder())}>{text.choose}</Button>
      </Setting>
      {mirrors.map((mirror) => (
        <KeptFolder key={mirror.dir} mirror={mirror} />
      ))}
    </section>
  );
}
