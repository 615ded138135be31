import { Diff, FileText, Merge } from "lucide-react";
import { lazy, memo, useEffect, useRef, useState } from "react";
import { formatDate } from "../../../shared/text/format";
import type { RoundView } from "../../../shared/window-chat";
import { Button } from "../../kit/buttons";
import { Menu } from "../../kit/menu";
import { labelOf, useSites } from "../../state/pane-store";
import { headingOf, isRunning } from "../../state/rounds";
import { openDialog } from "../../state/view-store";
import { askToMerge } from "./pass-on";
import { ReplyCard } from "./reply-card";
import { text } from "./text";

const Differences = lazy(() => import("./differences"));

const folded = { characters: 400, lines: 4 };

/** A long prompt is folded, and one that only quotes other replies is left out, until the person or Find opens it. */
function Prompt({ round: { prompt, about, files }, unfolded }: { round: RoundView; unfolded: boolean }) {
  const [open, setOpen] = useState(false);
  if (prompt === undefined) return <p className="muted">{text.promptNotKept}</p>;
  const start = about ? "" : prompt.slice(0, folded.characters).split("\n", folded.lines).join("\n");
  const shown = open || unfolded || start === prompt ? prompt : start && `${start.trimEnd()}…`;
  return (
    <>
      {shown && <p className="prose typed">{shown}</p>}
      {start !== prompt && !unfolded && (
        <button className="unfold small" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? text.foldPrompt : text.showPrompt}
        </button>
      )}
      {files.length > 0 && (
        <ul className="plain-list round-files small muted">
          {files.map((name, position) => (
            <li key={position} className="row">
              <FileText aria-hidden />
              <span className="clip">{name}</span>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

function RoundTools({ round }: { round: RoundView }) {
  const sites = useSites();
  const replies = round.exchanges.filter((exchange) => !isRunning(exchange) && exchange.blocks.length > 0);
  if (replies.length < 2) return null;
  const merges = sites.map((site) => ({
    label: text.askToMerge(labelOf(site)),
    run: () => askToMerge(site, round, replies),
  }));
  return (
    <>
      <Button look="quiet" icon={Diff} onClick={() => openDialog(<Differences replies={replies} />)}>
        {text.differences}
      </Button>
      <Menu groups={[merges]}>
        <Button look="quiet" icon={Merge}>
          {text.merge}
        </Button>
      </Menu>
    </>
  );
}

interface RoundProps {
  round: RoundView;
  /** Draw it now. Otherwise it is drawn once it comes near the view, so a long session costs no more than a short one. */
  eager: boolean;
  /** Find is at one of its words. */
  found: boolean;
}

export const Round = memo(function Round({ round, eager, found }: RoundProps) {
  const ref = useRef<HTMLLIElement>(null);
  const [drawn, setDrawn] = useState(false);
  if (!drawn && (eager || found)) setDrawn(true);
  useEffect(() => {
    const element = ref.current;
    if (drawn || !element) return;
    const near = { root: element.closest(".rounds"), rootMargin: "100% 0px" };
    const observer = new IntersectionObserver((seen) => seen.some((one) => one.isIntersecting) && setDrawn(true), near);
    observer.observe(element);
    return () => observer.disconnect();
  }, [drawn]);
  return (
    <li ref={ref} className="round" data-drawn={drawn} data-found={found}>
      <header className="row">
        <h2 className="clip">{headingOf(round)}</h2>
        <time className="grow small muted" dateTime={round.startedAt}>
          {formatDate(round.startedAt)}
        </time>
        {drawn && <RoundTools round={round} />}
      </header>
      <div className="round-prompt">
        <Prompt round={round} unfolded={found} />
      </div>
      {drawn && (
        <div className="round-replies">
          {round.exchanges.map((exchange) => (
            <ReplyCard key={`${exchange.id} ${exchange.position}`} round={round} exchange={exchange} />
          ))}
        </div>
      )}
    </li>
  );
});
