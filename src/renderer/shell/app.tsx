import "./shell.css";
import { lazy } from "react";
import { ChatView } from "../chat/chat-view";
import { Guard } from "../kit/empty";
import { QuestionDialog } from "./question-dialog";
import { useShell } from "./shell-store";
import { Sidebar } from "./sidebar";
import { StatusBar } from "./status-bar";

const views = {
  chat: ChatView,
  archive: lazy(() => import("../archive/archive-view")),
  jobs: lazy(() => import("../jobs/jobs-view")),
  settings: lazy(() => import("../settings/settings-view")),
};

export function App() {
  const view = useShell((shell) => shell.view);
  const dialog = useShell((shell) => shell.dialog);
  const question = useShell((shell) => shell.questions[0]);
  const View = views[view];
  return (
    <div className="app">
      <Sidebar />
      <main>
        <Guard key={view}>
          <View />
        </Guard>
      </main>
      <StatusBar />
      {dialog && <Guard>{dialog}</Guard>}
      {question && <QuestionDialog key={question.id} question={question} />}
    </div>
  );
}
