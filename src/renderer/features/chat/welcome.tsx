import { Archive, Columns2, Play, Terminal, X } from "lucide-react";
import { Button, IconButton } from "../../kit/buttons";
import { send, setComparing } from "../../state/exchange-store";
import { demo, setSide, showPane } from "../../state/pane-store";
import { PresetList } from "../settings/preset-list";

const points = [
  { icon: Columns2, text: "Ask several at once and compare the replies." },
  { icon: Archive, text: "Every conversation is kept and searchable, on this computer only." },
  { icon: Terminal, text: "Your shell and your agents can use the same panes." },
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
        <h2 className="grow">All your AI chats</h2>
        <IconButton icon={X} label="Close the welcome" onClick={() => setSide("none")} />
      </div>
      <ul className="plain-list welcome-points">
        {points.map(({ icon: Icon, text }) => (
          <li key={text}>
            <Icon aria-hidden />
            {text}
          </li>
        ))}
      </ul>
      <Button look="primary" icon={Play} onClick={tryDemo}>
        Try the demo
      </Button>
      <p className="small muted">Scripted: no account, no network.</p>
      <h3>Or pick your sites</h3>
      <p className="small muted">You sign in on the site's own page.</p>
      <PresetList />
    </div>
  );
}
