import { collapseWhitespace } from "../dom/visible-text";
import type { View } from "./view";

/** The bundler resolves this, and runs the module at the first call instead of in every page that loads. */
declare function require(name: "mathml-to-latex"): typeof import("mathml-to-latex");

const sources = ["data-math-source", "data-math", "data-latex", "data-tex", "alttext"];
const rendered = ".katex-display, .katex, .katex-error, mjx-container, math, script[type^='math/tex']";
const formula = `${rendered}, [data-math-source], [data-math], [data-latex], [data-tex]`;
const displayed =
  ".katex-display, .math-block, .math-display, [data-math-display=true], [display=block], [display=true], " +
  "script[type*='mode=display']";

/** The TeX of a rendered formula, once, however many copies the renderer keeps for eyes and screen readers. */
export function mathOf(element: Element): View | undefined {
  if (!element.matches(formula)) return undefined;
  const text = texOf(element).trim();
  if (!text) return undefined;
  return { kind: "math", text, display: element.matches(displayed) || element.querySelector(displayed) !== null };
}

function texOf(element: Element): string {
  const fromAttribute = (holder: Element | null) => sources.map((name) => holder?.getAttribute(name)).find(Boolean);
  return (
    fromAttribute(element) ??
    element.querySelector("annotation[encoding*='tex' i]")?.textContent ??
    fromAttribute(element.querySelector("[data-latex], [alttext]")) ??
    (element.localName === "script" ? element.textContent : undefined) ??
    texOfMathML(element.localName === "math" ? element : element.querySelector("math")) ??
    // With no source left in the page, the formula's characters are better than a hole in the sentence.
    collapseWhitespace((element.querySelector("math") ?? element).textContent?.replaceAll("\u200b", ""))
  );
}

function texOfMathML(math: Element | null): string | undefined {
  if (!math) return undefined;
  // A sanitiser that removes the `annotation` element leaves its TeX behind, as text after the formula's elements.
  const { lastChild } = math.querySelector("semantics") ?? math;
  if (lastChild instanceof Text && lastChild.data.trim()) return lastChild.data;
  return require("mathml-to-latex").MathMLToLaTeX.convert(new XMLSerializer().serializeToString(math)) || undefined;
}
