import { useEffect } from "react";
import type { Options } from "react-markdown";
import { createStore } from "../../kit/store";
import { reportFailure } from "../../state/status-store";

type Plugin = NonNullable<Options["rehypePlugins"]>[number];

const [usePlugins, setPlugins] = createStore<{ math?: Plugin; highlight?: Plugin }>({});

async function loadMath(): Promise<void> {
  const { default: katex } = await import("./math-plugin");
  setPlugins({ math: [katex, { strict: false, maxSize: 20 }] });
}

async function loadHighlight(): Promise<void> {
  const { default: highlight } = await import("rehype-highlight");
  setPlugins({ highlight });
}

/**
 * The plug-ins that typeset formulas and colour code. Together they are larger than the rest of the window's code, so
 * each is loaded when a text may first need it. Until then its formulas and code show as plain code.
 */
export function useRehypePlugins(markdown: string): Plugin[] {
  const mayHaveMath = markdown.includes("$");
  const mayHaveCode = /```|~~~/.test(markdown);
  const math = usePlugins((loaded) => (mayHaveMath ? loaded.math : undefined));
  const highlight = usePlugins((loaded) => (mayHaveCode ? loaded.highlight : undefined));
  useEffect(() => {
    if (mayHaveMath && !math) reportFailure(loadMath());
  }, [mayHaveMath, math]);
  useEffect(() => {
    if (mayHaveCode && !highlight) reportFailure(loadHighlight());
  }, [mayHaveCode, highlight]);
  return [math, highlight].filter((plugin) => plugin !== undefined);
}
