import { CircleCheck, CircleX, Stethoscope, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { messageOf } from "../../../shared/errors";
import type { Check, SelectorReport } from "../../../shared/methods/diagnostics";
import { Button } from "../../kit/buttons";
import { reportFailure } from "../../state/status-store";
import { Setting } from "./setting";

const icons = { ok: CircleCheck, warning: TriangleAlert, error: CircleX };

interface DoctorProps {
  text: string;
  run: () => Promise<{ checks: Check[]; selectors?: SelectorReport[] }>;
  repair?: (undo: boolean) => Promise<void>;
}

export function Doctor({ text, run, repair }: DoctorProps) {
  const [checks, setChecks] = useState<Check[]>([]);
  const [busy, setBusy] = useState(false);
  const [fixable, setFixable] = useState(false);
  const [repaired, setRepaired] = useState(false);
  const runChecks = () => {
    setBusy(true);
    run()
      .then((result) => {
        setChecks(result.checks);
        setFixable(result.selectors?.some(({ fix }) => fix) ?? false);
      })
      .catch((error: unknown) => setChecks([{ name: "Doctor", status: "error", message: messageOf(error) }]))
      .finally(() => setBusy(false));
  };
  const applyRepair = async (undo: boolean) => {
    await repair?.(undo);
    setRepaired(!undo);
    runChecks();
  };
  return (
    <div className="setting-group">
      <Setting title="Doctor" text={text}>
        {fixable && (
          <Button look="primary" onClick={() => reportFailure(applyRepair(false))}>
            Repair
          </Button>
        )}
        {repaired && <Button onClick={() => reportFailure(applyRepair(true))}>Undo the repair</Button>}
        <Button icon={Stethoscope} disabled={busy} onClick={runChecks}>
          {busy ? "Checking…" : "Run doctor"}
        </Button>
      </Setting>
      {checks.length > 0 && (
        <ul className="plain-list checks" aria-label="Checks">
          {checks.map(({ name, status, message }, position) => {
            const Icon = icons[status];
            return (
              <li key={position} data-status={status}>
                <Icon role="img" aria-hidden={false} aria-label={status} />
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
