import { CalendarClock, Ellipsis, Plus } from "lucide-react";
import type { SavedFlow } from "../../../shared/methods/library";
import type { Schedule } from "../../../shared/methods/schedules";
import { formatDateTime } from "../../../shared/text/format";
import { Button, IconButton } from "../../kit/buttons";
import { Empty, Failed } from "../../kit/empty";
import { Menu } from "../../kit/menu";
import { call } from "../../state/bridge";
import { showFlowsPage } from "../../state/flow-store";
import { reportFailure } from "../../state/status-store";
import { useQuery } from "../../state/use-query";
import { openDialog } from "../../state/view-store";
import { cronInWords } from "./cron-words";
import { ConfirmDialog } from "./fields";
import { flowProblem } from "./flow-problem";
import { ScheduleDialog } from "./schedule-dialog";
import { text } from "./text";

function ScheduleRow({ schedule, flow }: { schedule: Schedule; flow: SavedFlow | undefined }) {
  const { name, cron, timezone, paused, next_at, last } = schedule;
  const words = text.schedule;
  const remove = () => call("schedules.delete", { name });
  const menu = [
    [
      {
        label: paused ? words.resume : words.pause,
        run: () => reportFailure(call("schedules.pause", { name, paused: !paused })),
      },
      ...(flow ? [{ label: words.showRuns, run: () => showFlowsPage({ flow: flow.name }) }] : []),
    ],
    [
      {
        label: text.flow.delete,
        run: () =>
          openDialog(<ConfirmDialog title={words.deleteTitle(name)} consequence={words.deleteText} run={remove} />),
      },
    ],
  ];
  const times = [next_at && words.next(formatDateTime(next_at)), last && words.last(formatDateTime(last.started_at))];
  return (
    <li className="flow-row list-row row" aria-label={name}>
      <CalendarClock aria-hidden />
      <div className="grow">
        <div className="row">
          <h3 className="clip">{name}</h3>
          {paused && <span className="badge">{words.paused}</span>}
          {last && (
            <span className="badge" data-state={last.state}>
              {text.runs.states[last.state]}
            </span>
          )}
        </div>
        <p>{[cronInWords(cron) ?? cron, timezone].filter(Boolean).join(" · ")}</p>
        <p className="small muted">{times.filter(Boolean).join(" · ")}</p>
        {last?.error && <p className="small problem">{flowProblem(last.error)}</p>}
      </div>
      <Button disabled={last?.state === "running"} onClick={() => reportFailure(call("schedules.run", { name }))}>
        {words.runNow}
      </Button>
      <Menu groups={menu}>
        <IconButton icon={Ellipsis} label={text.flow.more} />
      </Menu>
    </li>
  );
}

export function SchedulesPage({ flows }: { flows: SavedFlow[] }) {
  const { value, error, retry } = useQuery(
    "schedules",
    (signal) => call("schedules.list", {}, { signal }),
    ({ type }) => type === "schedules_changed",
  );
  const add = async () => {
    const templates = (await call("templates.list", {})).filter((template) => !template.error);
    openDialog(<ScheduleDialog flows={flows.filter(({ problems }) => problems.length === 0)} templates={templates} />);
  };
  return (
    <>
      <header className="bar">
        <h2 className="grow">{text.schedules}</h2>
        <Button icon={Plus} onClick={() => reportFailure(add())}>
          {text.schedule.add}
        </Button>
      </header>
      {error !== undefined && <Failed title={text.notLoaded} error={error} retry={retry} />}
      {value?.length === 0 && <Empty icon={CalendarClock} title={text.schedule.none} text={text.schedule.about} />}
      {value && value.length > 0 && (
        <ul className="scroll plain-list" aria-label={text.schedules}>
          {value.map((schedule) => (
            <ScheduleRow
              key={schedule.name}
              schedule={schedule}
              flow={flows.find(({ path }) => path === schedule.flow)}
            />
          ))}
        </ul>
      )}
    </>
  );
}
