import "./compare.css";
import { Columns2, History } from "lucide-react";
import { useEffect, useMemo, useRef, useState } from "react";
import type { RoundView } from "../../../shared/window-chat";
import { Button } from "../../kit/buttons";
import { Empty, Failed } from "../../kit/empty";
import { FindField } from "../../kit/find-field";
import { useOverlays } from "../../kit/overlays";
import { loadEarlier, loadRounds, useExchanges } from "../../state/exchange-store";
import { withRetriesInPlace } from "../../state/rounds";
import { setComparing, setFinding, useSessions } from "../../state/session-store";
import { useFocusRequest } from "../../state/use-focus-request";
import { Round } from "./round";
import { text } from "./text";
import { useFind } from "./use-find";
import { useLatestInView } from "./use-latest-in-view";

const eagerRounds = 3;

/** Escape closes Find, and then Compare, unless a menu, a dialog or an input method has a use for it. */
function onKeyDown({ key, defaultPrevented, isComposing }: KeyboardEvent): void {
  if (key !== "Escape" || defaultPrevented || isComposing || useOverlays.getState().open > 0) return;
  if (useSessions.getState().finding) setFinding(false);
  else setComparing(false);
}

function Rounds({ rounds }: { rounds: RoundView[] }) {
  const hasEarlier = useExchanges((exchanges) => exchanges.hasEarlier);
  const finding = useSessions((sessions) => sessions.finding);
  const scroller = useRef<HTMLDivElement>(null);
  const field = useFocusRequest<HTMLInputElement>("find");
  const [query, setQuery] = useState("");
  const find = useFind(scroller, rounds, finding ? query : "");
  const letGo = useLatestInView(scroller, rounds.at(-1)?.id);
  useEffect(() => {
    if (finding && hasEarlier) loadEarlier("all");
  }, [finding, hasEarlier]);
  const showEarlier = () => {
    // Chromium keeps the view in place when content is added above it, but not while it is scrolled to the very top.
    scroller.current?.scrollBy(0, 1);
    loadEarlier("more");
  };
  return (
    <>
      {finding && (
        <FindField
          ref={field}
          label={text.find}
          query={query}
          found={find.found}
          onQuery={(words) => {
            letGo();
            setQuery(words);
          }}
          onStep={(step) => {
            letGo();
            find.step(step);
          }}
          onClose={() => {
            setFinding(false);
            scroller.current?.focus();
          }}
        />
      )}
      <div
        ref={scroller}
        className="scroll rounds"
        role="group"
        aria-label={text.rounds}
        tabIndex={0}
        onWheel={letGo}
        onPointerDown={letGo}
        onKeyDown={letGo}
      >
        {hasEarlier && (
          <Button className="earlier" icon={History} onClick={showEarlier}>
            {text.earlier}
          </Button>
        )}
        <ol className="plain-list">
          {rounds.map((round, position) => (
            <Round
              key={round.retryOf ?? round.id}
              round={round}
              eager={position >= rounds.length - eagerRounds}
              found={round.id === find.round}
            />
          ))}
        </ol>
      </div>
    </>
  );
}

export default function Compare() {
  const { rounds: stored, error } = useExchanges();
  const rounds = useMemo(() => stored && withRetriesInPlace(stored), [stored]);
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
  return (
    <section className="compare grow" aria-label={text.compare}>
      {error !== undefined ? (
        <div className="card grow">
          <Failed title={text.unreadable} error={error} retry={() => void loadRounds()} />
        </div>
      ) : rounds?.length === 0 ? (
        <div className="card grow">
          <Empty icon={Columns2} title={text.empty} text={text.emptyHint} />
        </div>
      ) : (
        rounds && <Rounds rounds={rounds} />
      )}
    </section>
  );
}
