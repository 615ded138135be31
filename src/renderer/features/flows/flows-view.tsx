import "./flows.css";
import { CalendarClock, KeyRound, Plus, TriangleAlert, Workflow, type LucideIcon } from "lucide-react";
import { useEffect, type ReactNode } from "react";
import type { SavedFlow } from "../../../shared/methods/library";
import { Button, IconButton } from "../../kit/buttons";
import { FormDialog } from "../../kit/dialog";
import { Empty, Failed } from "../../kit/empty";
import { call } from "../../state/bridge";
import { showFlowsPage, useFlows, type FlowsPage } from "../../state/flow-store";
import { demo, useSites } from "../../state/pane-store";
import { useQuery } from "../../state/use-query";
import { closeDialog, openDialog } from "../../state/view-store";
import { useTextField } from "./fields";
import { FlowPage } from "./flow-page";
import { SchedulesPage } from "./schedules-page";
import { text } from "./text";
import { VaultPage } from "./vault-page";

function NewFlowDialog() {
  const [target = demo] = useSites();
  const [name, nameField] = useTextField(text.name, { "data-first": true, maxLength: 80 });
  const create = async () => {
    const steps = `steps:\n  - ask: ${text.list.firstPrompt}\n    new: true\n  - save: answer.md\n`;
    await call("flows.save", { name, text: `target: ${target}\n${steps}` });
    showFlowsPage({ flow: name.trim().normalize() });
  };
  return (
    <FormDialog title={text.list.add} action={text.list.create} submit={create} onClose={closeDialog}>
      {nameField}
    </FormDialog>
  );
}

interface EntryProps {
  page: FlowsPage;
  current: boolean;
  icon: LucideIcon;
  label: string;
  children?: ReactNode;
}

function Entry({ page, current, icon: Icon, label, children }: EntryProps) {
  return (
    <button
      className="nav-item"
      title={label}
      aria-current={current ? "page" : undefined}
      onClick={() => showFlowsPage(page)}
    >
      <Icon aria-hidden />
      <span className="grow clip">{label}</span>
      {children}
    </button>
  );
}

function FlowEntry({ flow: { name, problems }, current }: { flow: SavedFlow; current: boolean }) {
  const unsaved = useFlows(({ drafts }) => drafts.has(name));
  return (
    <li>
      <Entry page={{ flow: name }} current={current} icon={Workflow} label={name}>
        {problems.length > 0 && <TriangleAlert className="flow-faulty" role="img" aria-label={text.list.faulty} />}
        {unsaved && <i className="flow-unsaved" role="img" aria-label={text.list.unsaved} />}
      </Entry>
    </li>
  );
}

export default function FlowsView() {
  const page = useFlows((state) => state.page);
  const { value, error, retry } = useQuery(
    "flows",
    (signal) => call("flows.list", {}, { signal }),
    ({ type }) => type === "flows_changed" || type === "targets_changed",
  );
  // The files may have been edited in another program.
  useEffect(() => {
    addEventListener("focus", retry);
    return () => removeEventListener("focus", retry);
  }, [retry]);
  const flows = value ?? [];
  const shown = typeof page === "string" ? undefined : (flows.find(({ name }) => name === page?.flow) ?? flows[0]);
  const add = () => openDialog(<NewFlowDialog />);

  function body() {
    if (page === "schedules") return <SchedulesPage flows={flows} />;
    if (page === "vault") return <VaultPage />;
    if (error) return <Failed title={text.notLoaded} error={error} retry={retry} />;
    if (shown) return <FlowPage key={shown.name} flow={shown} />;
    return (
      value && (
        <Empty icon={Workflow} title={text.list.none} text={text.list.about}>
          <Button look="primary" onClick={add}>
            {text.list.add}
          </Button>
        </Empty>
      )
    );
  }

  return (
    <div className="card grow flows">
      <nav aria-label={text.flows}>
        <header className="bar">
          <h1 className="grow">{text.flows}</h1>
          <IconButton icon={Plus} label={text.list.add} onClick={add} />
        </header>
        <ul className="scroll plain-list">
          {flows.map((flow) => (
            <FlowEntry key={flow.name} flow={flow} current={flow === shown} />
          ))}
        </ul>
        <footer>
          <Entry page="schedules" current={page === "schedules"} icon={CalendarClock} label={text.schedules} />
          <Entry page="vault" current={page === "vault"} icon={KeyRound} label={text.vault} />
        </footer>
      </nav>
      <div className="flows-page">{body()}</div>
    </div>
  );
}
