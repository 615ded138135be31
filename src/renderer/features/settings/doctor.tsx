import { CircleCheck, CircleX, Stethoscope, TriangleAlert } from "lucide-react";
import { useState } from "react";
import type { Check, SelectorReport } from "../../../shared/methods/diagnostics";
import { Button } from "../../kit/buttons";
import { originalWords, problemOf } from "../../kit/problem";
import { reportFailure } from "../../state/status-store";
import { text } from "./check-text";
import { Setting } from "./setting";

const icons = { ok: CircleCheck, warning: TriangleAlert, error: CircleX };

interface DoctorProps {
  hint: string;
  run: () => Promise<{ checks: Check[]; selectors?: SelectorReport[] }>;
  repair?: (undo: boolean) => Promise<void>;
}

/** A check as the command line reports it, in the window's words. */
function worded({ name, status, message }: Check, selectors: SelectorReport[] = []): Check {
  const report = selectors.find(({ part }) => name === `Selector ${part}`);
  if (report) return { name: text.selector(report.part), status, message: text.selectors[report.state] };
  const known = (text.names as Partial<Record<string, string>>)[name.replace("-", "")];
  const isVersionOrPath = /^[\d/]/.test(message);
  const fine = isVersionOrPath ? message : text.statuses.ok;
  return {
    name: known ?? name,
    status,
    message: status === "ok" ? fine : `${text.statuses[status]}. ${originalWords(message) ?? ""}`,
  };
}

export function Doctor({ hint, run, repair }: DoctorProps) {
  const [checks, setChecks] = useState<Check[]>([]);
  const [busy, setBusy] = useState(false);
  const [fixable, setFixable] = useState(false);
  const [repaired, setRepaired] = useState(false);
  const runChecks = () => {
    setBusy(true);
    run()
      .then((result) => {
        setChecks(result.checks.map((check) => worded(check, result.selectors)));
        setFixable(result.selectors?.some(({ fix }) => fix) ?? false);
      })
      .catch((error: unknown) => setChecks([{ name: text.doctor, status: "error", message: problemOf(error) }]))
      .finally(() => setBusy(false));
  };
  const applyRepair = async (undo: boolean) => {
    await repair?.(undo);
    setRepaired(!undo);
    runChecks();
  };
  return (
    <div className="setting-group">
      <Setting title={text.doctor} text={hint}>
        {fixable && (
          <Button look="primary" onClick={() => reportFailure(applyRepair(false))}>
            {text.repair}
          </Button>
        )}
        {repaired && <Button onClick={() => reportFailure(applyRepair(true))}>{text.undo}</Button>}
        <Button icon={Stethoscope} disabled={busy} onClick={runChecks}>
          {busy ? text.checking : text.run}
        </Button>
      </Setting>
      {checks.length > 0 && (
        <ul className="plain-list checks" aria-label={text.checks}>
          {checks.map(({ name, status, message }, position) => {
            const Icon = icons[status];
            return (
              <li key={position} data-status={status}>
                <Icon role="img" aria-hidden={false} aria-label={text.statuses[status]} />
                <span>{name}</span>
                <span className="muted">{message}</span>
              </li>
            );
          })}
        </ul>
      )}
    </div>
  );
}
