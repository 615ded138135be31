import { useState, type FormEvent } from "react";
import { BridgeError, messageOf } from "../../../shared/errors";
import type { Result } from "../../../shared/methods";
import { Button } from "../../kit/buttons";
import { Field } from "../../kit/field";
import { call, windowCall } from "../../state/bridge";
import { usePanes } from "../../state/pane-store";
import { reopenPane } from "../../state/reopen-pane";
import { reportFailure, showStatus } from "../../state/status-store";
import { invalidSelectors, valueAt, withEdits } from "./config-edits";

interface FieldInfo {
  key: string;
  label: string;
  hint?: string;
  kind: "text" | "number" | "lines" | Record<string, string>;
}

const basics: FieldInfo[] = [
  { key: "label", label: "Name", kind: "text" },
  { key: "base_url", label: "Address", kind: "text" },
  { key: "host", label: "Runs in", kind: { embedded: "This window", browser: "Your Chrome or Chromium" } },
  { key: "history", label: "Archive", kind: { true: "Keep its conversations", false: "Keep nothing" } },
  { key: "timeouts.response_wait", label: "Longest wait for a reply", hint: "Seconds", kind: "number" },
  { key: "min_interval_ms", label: "Pause between automated prompts", hint: "Milliseconds", kind: "number" },
];

function parse(text: string, kind: FieldInfo["kind"]): unknown {
  const trimmed = text.trim();
  if (trimmed === "") return undefined;
  if (kind === "lines") return trimmed.split(/\s*\n\s*/);
  if (kind === "number") return Number.isFinite(Number(trimmed)) ? Number(trimmed) : trimmed;
  return kind !== "text" && "true" in kind ? trimmed === "true" : trimmed;
}

const asText = (value: unknown) => [value ?? ""].flat().map(String).join("\n");

/** Each problem goes to its field. One that has no field goes under the empty key. */
function problemsOf(error: unknown, fields: FieldInfo[]): Record<string, string> {
  const listed = error instanceof BridgeError ? error.details?.problems : undefined;
  if (!Array.isArray(listed)) return { "": messageOf(error) };
  return Object.fromEntries(
    (listed as { key: string; message: string }[]).map(({ key, message }) => {
      const field = fields.find((one) => `${key}.`.startsWith(`${one.key}.`));
      return field ? [field.key, message.charAt(0).toUpperCase() + message.slice(1)] : ["", `${key} ${message}`];
    }),
  );
}

interface FormProps {
  target: string;
  config: Result<"config.get">;
  parts: Record<string, string>;
}

export function ConfigForm({ target, config, parts }: FormProps) {
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [problems, setProblems] = useState<Record<string, string>>({});
  const [needsReopening, setNeedsReopening] = useState(false);
  const isLoaded = usePanes((panes) => target in panes.live);
  const selectors = Object.entries(parts).map(([part, hint]): FieldInfo => ({
    key: `selectors.${part}`,
    label: part,
    hint,
    kind: "lines",
  }));
  const fields = [...basics, ...selectors];

  async function save(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const form = event.currentTarget;
    const edits = Object.fromEntries(
      fields.filter(({ key }) => key in typed).map(({ key, kind }) => [key, parse(typed[key] ?? "", kind)]),
    );
    let found = invalidSelectors(edits);
    if (Object.keys(found).length === 0) {
      await call("config.set", { target, config: withEdits(config.own, edits) }).then(
        () => {
          setTyped({});
          setNeedsReopening(needsReopening || "host" in edits || "base_url" in edits);
          showStatus({ text: "Settings saved" });
        },
        (error: unknown) => (found = problemsOf(error, fields)),
      );
    }
    setProblems(found);
    requestAnimationFrame(() => form.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus());
  }

  const render = ({ key, label, hint, kind }: FieldInfo) => {
    const inherited = asText(valueAt(config.effective, key));
    const value = typed[key] ?? (asText(valueAt(config.own, key)) || inherited);
    const onChange = (event: { target: { value: string } }) => setTyped({ ...typed, [key]: event.target.value });
    return (
      <Field key={key} label={label} hint={hint} problem={problems[key]}>
        {(control) => {
          const props = { ...control, value, onChange };
          if (kind === "lines") return <textarea {...props} className="input code" />;
          if (typeof kind === "string") return <input {...props} />;
          return (
            <select {...props}>
              {Object.entries(kind).map(([choice, text]) => (
                <option key={choice} value={choice}>
                  {text}
                </option>
              ))}
            </select>
          );
        }}
      </Field>
    );
  };

  const problem = problems[""] ?? config.error?.message;
  const changed = Object.keys(typed).length > 0;
  return (
    <form className="setting-group config-form" onSubmit={(event) => reportFailure(save(event))}>
      <div className="config-fields">{basics.map(render)}</div>
      <details open={selectors.some(({ key }) => key in problems) || undefined}>
        <summary>Selectors</summary>
        <div className="stack">
          <p className="small muted">
            One CSS selector a line, tried in order. Empty a field to get the preset's back.
          </p>
          {selectors.map(render)}
        </div>
      </details>
      <footer className="row">
        <p className="grow small problem" role="alert">
          {problem}
        </p>
        {config.error && (
          <Button onClick={() => reportFailure(windowCall("showInFolder", config.path))}>Show the file</Button>
        )}
        {needsReopening && isLoaded && !changed && (
          <Button onClick={() => reportFailure(reopenPane(target))}>Reopen the pane to apply</Button>
        )}
        <Button type="submit" look="primary" disabled={!changed}>
          Save
        </Button>
      </footer>
    </form>
  );
}
