import "./kit/tokens.css";
import "./kit/kit.css";
import { createRoot } from "react-dom/client";
import { locale } from "../shared/text/locale";
import { App } from "./shell/app";
import { start } from "./shell/start";

document.documentElement.lang = locale();
void start().then(() => createRoot(document.getElementById("root")!).render(<App />));
