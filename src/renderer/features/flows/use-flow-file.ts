import { useEffect, useState } from "react";
import type { FlowOutline, SavedFlow } from "../../../shared/methods/library";
import { call } from "../../state/bridge";
import { setDraft, useFlows, type Draft } from "../../state/flow-store";
import { reportFailure } from "../../state/status-store";
import { lineProblem } from "./flow-problem";

/** A half-typed line is nearly always faulty, so the check waits for a pause. */
const checkAfterMs = 400;

const inWindowWords = (problems: FlowOutline["problems"]) =>
  problems.map(({ line, message }) => ({ line, message: lineProblem(message) }));

const draftOf = (name: string) => useFlows.getState().drafts.get(name);

/** A flow's text as the person has it, with its problems. The file is read again whenever the list of flows is. */
export function useFlowFile(flow: SavedFlow) {
  const { name } = flow;
  const draft = useFlows(({ drafts }) => drafts.get(name));
  const [{ saved, error }, setFile] = useState<{ saved?: Draft; error?: unknown }>({});
  const [tries, setTries] = useState(0);
  const [problems, setProblems] = useState(() => inWindowWords(flow.problems));
  const text = (draft ?? saved)?.text;

  useEffect(() => {
    let current = true;
    call("flows.read", { name: flow.name }).then(
      (saved) => current && setFile({ saved }),
      (error: unknown) => current && setFile({ error }),
    );
    return () => void (current = false);
  }, [flow, tries]);

  useEffect(() => {
    if (text === undefined) return undefined;
    let current = true;
    const check = () =>
      call("flows.check", { name: flow.name, text }).then(
        (found) => current && setProblems(inWindowWords(found.problems)),
      );
    const timer = setTimeout(() => reportFailure(check()), checkAfterMs);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [flow, text]);

  async function save(replaces = draftOf(name)?.version): Promise<void> {
    const text = draftOf(name)?.text;
    if (text === undefined) return;
    const { version } = await call("flows.save", { name, text, replaces });
    const typedSince = draftOf(name)?.text ?? text;
    setFile({ saved: { text, version } });
    setDraft(name, typedSince === text ? undefined : { text: typedSince, version });
  }

  return {
    text,
    error,
    problems,
    retry: () => setTries(tries + 1),
    edit: (text: string) => {
      const version = (draftOf(name) ?? saved)?.version;
      setDraft(name, version === undefined || text === saved?.text ? undefined : { text, version });
    },
    save: () => save(),
    /** Saves over whatever the file holds now. */
    replace: async () => save((await call("flows.read", { name })).version),
  };
}
