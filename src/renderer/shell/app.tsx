import "./shell.css";
import { lazy, type ComponentType } from "react";
import { ChatView } from "../features/chat/chat-view";
import { Boundary } from "../kit/boundary";
import { useApp } from "../state/app-store";
import { useView, type DialogName } from "../state/view-store";
import { ArchiveNotice } from "./archive-notice";
import { QuestionDialog } from "./question-dialog";
import { Sidebar } from "./sidebar";
import { StatusBar } from "./status-bar";
import { UnsavedDialog } from "./unsaved-dialog";

const views = {
  chat: ChatView,
  archive: lazy(() => import("../features/archive/archive-view")),
  jobs: lazy(() => import("../features/jobs/jobs-view")),
  flows: lazy(() => import("../features/flows/flows-view")),
  settings: lazy(() => import("../features/settings/settings-view")),
};

const dialogs: Record<DialogName, ComponentType> = {
  add: lazy(() => import("../features/settings/add-site")),
  import: lazy(() => import("../features/archive/import-dialog")),
  sync: lazy(async () => ({ default: (await import("../features/jobs/job-dialogs")).SyncDialog })),
  batch: lazy(async () => ({ default: (await import("../features/jobs/job-dialogs")).BatchDialog })),
  quick_ask: lazy(() => import("./quick-ask")),
  close_pane: lazy(() => import("../features/chat/close-pane-dialog")),
  palette: lazy(() => import("./palette")),
  shortcuts: lazy(() => import("./shortcuts")),
};

function NamedDialog({ name }: { name: DialogName }) {
  const Dialog = dialogs[name];
  return <Dialog />;
}

export function App() {
  const view = useView((state) => state.view);
  const dialog = useView((state) => state.dialog);
  const leaving = useView((state) => state.leavingFor !== undefined);
  const question = useApp((app) => app.questions[0]);
  const View = views[view];
  return (
    <div className="app">
      <Sidebar />
      <main>
        <Boundary key={view}>
          <View />
        </Boundary>
      </main>
      <ArchiveNotice />
      <StatusBar />
      {dialog && <Boundary>{typeof dialog === "string" ? <NamedDialog name={dialog} /> : dialog}</Boundary>}
      {leaving && <UnsavedDialog />}
      {question && <QuestionDialog key={question.id} question={question} />}
    </div>
  );
}
