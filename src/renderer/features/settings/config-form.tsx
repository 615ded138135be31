import { useRef, useState, type FormEvent } from "react";
import { BridgeError } from "../../../shared/errors";
import type { Result } from "../../../shared/methods";
import { webAddressOf } from "../../../shared/web-address";
import { Button } from "../../kit/buttons";
import { desktopAppText } from "../../kit/desktop-app-text";
import { Field } from "../../kit/field";
import { originalWords, problemOf } from "../../kit/problem";
import { call, windowCall } from "../../state/bridge";
import { usePanes } from "../../state/pane-store";
import { reopenPane } from "../../state/reopen-pane";
import { reportFailure, showStatus } from "../../state/status-store";
import { useUnsaved } from "../../state/use-unsaved";
import { invalidSelectors, valueAt, withEdits, type Edits } from "./config-edits";
import { nameProblem, useAddressCheck } from "./site-checks";
import { text } from "./text";

interface FieldInfo {
  key: string;
  label: string;
  hint?: string;
  kind: "text" | "number" | "lines" | Record<string, string>;
}

const basics: FieldInfo[] = [
  { key: "label", label: text.form.name, kind: "text" },
  { key: "base_url", label: text.form.address, kind: "text" },
  { key: "host", label: text.form.host, kind: { embedded: text.form.embedded, browser: text.form.browser } },
  { key: "history", label: text.form.history, kind: { true: text.form.keep, false: text.form.keepNothing } },
  { key: "timeouts.response_wait", label: text.form.wait, hint: text.form.seconds, kind: "number" },
  { key: "min_interval_ms", label: text.form.pause, hint: text.form.milliseconds, kind: "number" },
];

/** A desktop app has a command or a debugging address, in place of a site's address and host. */
function basicsOf({ own }: FormProps["config"]): FieldInfo[] {
  if (own.host !== "app") return basics;
  const words = desktopAppText;
  const source: FieldInfo[] = valueAt(own, "app.address")
    ? [{ key: "app.address", label: words.address, kind: "text" }]
    : [
        { key: "app.command", label: words.command, hint: words.commandHint, kind: "lines" },
        { key: "app.cwd", label: words.folder, kind: "text" },
        { key: "timeouts.app_idle", label: words.idle, hint: words.idleHint, kind: "number" },
      ];
  const window: FieldInfo = { key: "app.window_url", label: words.windowUrl, hint: words.windowUrlHint, kind: "text" };
  return basics.flatMap((field) => (field.key === "base_url" ? source : field.key === "host" ? window : field));
}

function parse(typed: string, kind: FieldInfo["kind"]): unknown {
  const trimmed = typed.trim();
  if (trimmed === "") return undefined;
  if (kind === "lines") return trimmed.split(/\s*\n\s*/);
  if (kind === "number") return Number.isFinite(Number(trimmed)) ? Number(trimmed) : trimmed;
  return kind !== "text" && "true" in kind ? trimmed === "true" : trimmed;
}

const asText = (value: unknown) => [value ?? ""].flat().map(String).join("\n");

type Problems = Record<string, string | undefined>;

/** Words the config schema's complaint about one field. */
function fieldProblem(message: string): string {
  const [, min, max] = /from (\d+) to (\d+)/.exec(message) ?? [];
  if (min) return text.form.between(Number(min), Number(max));
  return `${text.form.badValue} ${originalWords(`It ${message}.`) ?? ""}`;
}

/** Each problem goes to its field. One that has no field goes under the empty key. */
function problemsOf(error: unknown, fields: FieldInfo[]): Problems {
  const listed = error instanceof BridgeError ? error.details?.problems : undefined;
  if (!Array.isArray(listed)) return { "": problemOf(error) };
  return Object.fromEntries(
    (listed as { key: string; message: string }[]).map(({ key, message }) => {
      const field = fields.find((one) => `${key}.`.startsWith(`${one.key}.`));
      return field ? [field.key, fieldProblem(message)] : ["", problemOf(error)];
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
  const [problems, setProblems] = useState<Problems>({});
  const form = useRef<HTMLFormElement>(null);
  const address = useAddressCheck();
  const [needsReopening, setNeedsReopening] = useState(false);
  const isLoaded = usePanes((panes) => target in panes.live);
  const selectors = Object.entries(parts).map(([part, hint]): FieldInfo => ({
    key: `selectors.${part}`,
    label: part,
    hint,
    kind: "lines",
  }));
  const fields = [...basicsOf(config), ...selectors];

  const savedText = (key: string) => asText(valueAt(config.own, key)) || asText(valueAt(config.effective, key));
  const edited = fields.filter(({ key }) => key in typed && typed[key] !== savedText(key));
  const changed = edited.length > 0;

  async function problemsWith(edits: Edits): Promise<Problems> {
    const { label, base_url: url } = edits;
    return {
      ...invalidSelectors(edits),
      label: typeof label === "string" ? nameProblem(label, target) : undefined,
      base_url: typeof url === "string" ? await address.problemWith(url) : undefined,
    };
  }

  async function save(): Promise<boolean> {
    const edits = Object.fromEntries(edited.map(({ key, kind }) => [key, parse(typed[key] ?? "", kind)]));
    if (typeof edits.base_url === "string") edits.base_url = webAddressOf(edits.base_url) ?? edits.base_url;
    let found = await problemsWith(edits);
    const isFine = () => !Object.values(found).some(Boolean);
    if (isFine()) {
      await call("config.set", { target, config: withEdits(config.own, edits) }).then(
        () => {
          setTyped({});
          setNeedsReopening(needsReopening || Object.keys(edits).some((key) => /^(host$|base_url$|app\.)/.test(key)));
          showStatus({ text: text.form.saved });
        },
        (error: unknown) => (found = problemsOf(error, fields)),
      );
    }
    setProblems(found);
    requestAnimationFrame(() => form.current?.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus());
    return isFine();
  }
  useUnsaved(changed, save);
  const onSubmit = (event: FormEvent) => {
    event.preventDefault();
    reportFailure(save());
  };

  const render = ({ key, label, hint, kind }: FieldInfo) => {
    const value = typed[key] ?? savedText(key);
    const onChange = (event: { target: { value: string } }) => {
      setTyped({ ...typed, [key]: event.target.value });
      if (kind !== "lines") setProblems({ ...problems, [key]: undefined });
    };
    return (
      <Field key={key} label={label} hint={hint} problem={problems[key]}>
        {(control) => {
          const props = { ...control, value, onChange };
          if (kind === "lines") return <textarea {...props} className="input code" />;
          if (typeof kind === "string") return <input {...props} />;
          return (
            <select {...props}>
              {Object.entries(kind).map(([choice, words]) => (
                <option key={choice} value={choice}>
                  {words}
                </option>
              ))}
            </select>
          );
        }}
      </Field>
    );
  };

  const problem = problems[""] ?? (config.error && problemOf(config.error));
  return (
    <form className="setting-group config-form" ref={form} onSubmit={onSubmit}>
      <div className="config-fields">{basicsOf(config).map(render)}</div>
      <details open={selectors.some(({ key }) => key in problems) || undefined}>
        <summary>{text.form.selectors}</summary>
        <div className="stack">
          <p className="small muted">{text.form.selectorsHint}</p>
          {selectors.map(render)}
        </div>
      </details>
      <footer className="row">
        <p className="grow small problem" role="alert">
          {problem}
        </p>
        {config.error && (
          <Button onClick={() => reportFailure(windowCall("showInFolder", config.path))}>{text.form.showFile}</Button>
        )}
        {needsReopening && isLoaded && !changed && (
          <Button onClick={() => reportFailure(reopenPane(target))}>{text.form.reopen}</Button>
        )}
        <Button type="submit" look="primary" disabled={!changed}>
          {address.isDoubted(typed.base_url ?? "") ? text.form.saveAnyway : text.form.save}
        </Button>
      </footer>
    </form>
  );
}
