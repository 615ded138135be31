import { CircleCheck, CircleX, Stethoscope, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { messageOf } from "../../shared/errors";
import type { Check } from "../../shared/methods/diagnostics";
import { Button } from "../kit/buttons";
import { Setting } from "./setting";

const icons = { ok: CircleCheck, warning: TriangleAlert, error: CircleX };

interface DoctorProps {
  text: string;
  run: () => Promise<{ checks: Check[] }>;
}

export function Doctor({ text, run }: DoctorProps) {
  const [checks, setChecks] = useState<Check[]>([]);
  const [busy, setBusy] = useState(false);
  const examine = () => {
    setBusy(true);
    run()
      .then((result) => setChecks(result.checks))
      .catch((error: unknown) => setChecks([{ name: "Doctor", status: "error", message: messageOf(error) }]))
      .finally(() => setBusy(false));
  };
  return (
    <div className="setting-group">
      <Setting title="Doctor" text={text}>
        <Button icon={Stethoscope} disabled={busy} onClick={examine}>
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
