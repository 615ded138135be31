import { useState } from "react";
import type { Result } from "../../../shared/methods";
import type { SavedFlow } from "../../../shared/methods/library";
import { FormDialog } from "../../kit/dialog";
import { Field } from "../../kit/field";
import { call } from "../../state/bridge";
import { showFlowsPage } from "../../state/flow-store";
import { closeDialog } from "../../state/view-store";
import { cronInWords } from "./cron-words";
import { useRunFields, useTextField } from "./fields";
import { text } from "./text";

type Repeat = keyof typeof text.schedule.repeats;
type Template = Result<"templates.list">[number];

const weekdays = { daily: "*", weekdays: "1-5", weekly: "1" };

function useCron() {
  const [repeat, setRepeat] = useState<Repeat>("daily");
  const [time, timeField] = useTextField(text.schedule.time, { type: "time", defaultValue: "09:00" });
  const [custom, setCustom] = useState("0 9 * * 1-5");
  const [hour, minute] = time.split(":").map(Number);
  const cron =
    repeat === "custom" ? custom : repeat === "hourly" ? "0 * * * *" : `${minute} ${hour} * * ${weekdays[repeat]}`;
  const fields = (
    <div className="flow-timing">
      <Field label={text.schedule.repeat}>
        {(control) => (
          <select {...control} value={repeat} onChange={(event) => setRepeat(event.target.value as Repeat)}>
            {Object.entries(text.schedule.repeats).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        )}
      </Field>
      {repeat in weekdays && timeField}
      {repeat === "custom" && (
        <Field label={text.schedule.cron} hint={cronInWords(custom) ?? text.schedule.cronHint}>
          {(control) => (
            <input
              {...control}
              className="input code"
              required
              value={custom}
              onChange={(event) => setCustom(event.target.value)}
            />
          )}
        </Field>
      )}
    </div>
  );
  return [cron, fields] as const;
}

/** The name itself, or with the first number after it that no schedule has. */
async function freeName(wanted: string): Promise<string> {
  const taken = (await call("schedules.list", {})).map(({ name }) => name);
  let name = wanted;
  for (let count = 2; taken.includes(name); count++) name = `${wanted.slice(0, 75)} ${count}`;
  return name;
}

export function ScheduleDialog({ flows, templates = [] }: { flows: SavedFlow[]; templates?: Template[] }) {
  const [chosen, setChosen] = useState(0);
  const [flow, template] = [flows[chosen], templates[chosen - flows.length]];
  const unset = template?.variables.flatMap((variable) => (variable.default === undefined ? variable.name : []));
  const given = useRunFields(flow?.inputs ?? unset ?? [], flow?.needs_target ?? true);
  const [cron, cronFields] = useCron();
  const submit = async () => {
    const { input: prompt, ...params } = given.vars;
    const work = flow
      ? { flow: flow.path, out: flow.out, vars: given.vars }
      : { template: template?.name, prompt, vars: params };
    const name = await freeName((flow ?? template)?.name ?? "");
    await call("schedules.add", { name, cron, targets: given.target ? [given.target] : [], ...work });
    showFlowsPage("schedules");
  };
  const group = (label: string, choices: { name: string }[], first: number) =>
    choices.length > 0 && (
      <optgroup label={label}>
        {choices.map(({ name }, at) => (
          <option key={name} value={first + at}>
            {name}
          </option>
        ))}
      </optgroup>
    );
  return (
    <FormDialog title={text.schedule.add} action={text.schedule.create} submit={submit} onClose={closeDialog}>
      <Field label={text.schedule.what}>
        {(control) => (
          <select
            {...control}
            data-first
            required
            value={chosen}
            onChange={(event) => setChosen(Number(event.target.value))}
          >
            {group(text.flows, flows, 0)}
            {group(text.schedule.templates, templates, flows.length)}
          </select>
        )}
      </Field>
      {given.fields}
      {cronFields}
      <p className="small muted">{text.schedule.catchUp}</p>
    </FormDialog>
  );
}
