import { Archive, Columns2, Play, Terminal, X } from "lucide-react";
import { Button, IconButton } from "../../kit/buttons";
import { send } from "../../state/exchange-store";
import { demo, setSide, showPane } from "../../state/pane-store";
import { setComparing } from "../../state/session-store";
import { PresetList } from "../settings/preset-list";
import { text } from "./text";

const points = [
  { icon: Columns2, text: text.welcome.compare },
  { icon: Archive, text: text.welcome.archive },
  { icon: Terminal, text: text.welcome.scripts },
];

function tryDemo(): void {
  setComparing(false);
  showPane(demo);
  send([demo], { text: "Show me everything you can do.", files: [] });
}

export function Welcome() {
  return (
    <div className="scroll welcome">
      <div className="row">
        <h2 className="grow">{text.welcome.title}</h2>
        <IconButton icon={X} label={text.welcome.close} onClick={() => setSide("none")} />
      </div>
      <ul className="plain-list welcome-points">
        {points.map(({ icon: Icon, text: point }) => (
          <li key={point}>
            <Icon aria-hidden />
            {point}
          </li>
        ))}
      </ul>
      <Button look="primary" icon={Play} onClick={tryDemo}>
        {text.welcome.tryDemo}
      </Button>
      <p className="small muted">{text.welcome.demoHint}</p>
      <h3>{text.welcome.pickSites}</h3>
      <p className="small muted">{text.welcome.signIn}</p>
      <PresetList />
    </div>
  );
}
