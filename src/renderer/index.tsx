import "./kit/tokens.css";
import "./kit/kit.css";
import { createRoot } from "react-dom/client";
import { App } from "./shell/app";
import { start } from "./shell/start";

void start().then(() => createRoot(document.getElementById("root")!).render(<App />));
