import type { FlowResult, StepResult } from "../../../../shared/methods/flows";
import { escaped, failureText, outcomeOf } from "./markup";

const style = `
:root { color-scheme: light dark; --line: #8884; --muted: light-dark(#5c6068, #a0a4ad); }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.4rem; margin: 0; }
h1 + p { margin-top: 0; }
.flow { border: 1px solid var(--line); border-radius: 8px; margin: 1rem 0; padding: 0.75rem 1rem; }
summary { cursor: pointer; }
summary > * + *, code + small { margin-left: 0.3rem; }
small, .muted { color: var(--muted); overflow-wrap: anywhere; }
.passed { color: light-dark(#157333, #5fd07f); }
.failed { color: light-dark(#c0262d, #ff8585); }
table { border-collapse: collapse; width: 100%; margin-top: 0.75rem; }
th, td { border-top: 1px solid var(--line); padding: 0.4rem 0.5rem; text-align: left; vertical-align: baseline; }
th { color: var(--muted); font-weight: 500; }
td:not(:nth-child(2)) { width: 1%; white-space: nowrap; font-variant-numeric: tabular-nums; }
tr:has(td.failed) { background: #e5484d14; --picture: 24rem; }
code, pre { font: 13px/1.5 ui-monospace, monospace; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; margin: 0.4rem 0 0; }
img { display: block; max-width: min(100%, var(--picture, 8rem)); margin-top: 0.4rem; border: 1px solid var(--line); cursor: zoom-in; }
img:focus { max-width: 100%; cursor: auto; }`;

const duration = (ms: number) => `${(ms / 1000).toFixed(1)} s`;

/** What a report shows of a step beyond its result. */
export interface StepViews {
  /** The step's line in its file. */
  sourceOf: (flow: FlowResult, step: StepResult) => string | undefined;
  pictureOf: (step: StepResult) => Buffer | undefined;
}

function stepRow(flow: FlowResult, step: StepResult, { sourceOf, pictureOf }: StepViews): string {
  const { line, depth, status, output, error } = step;
  const png = pictureOf(step)?.toString("base64");
  const what = [
    `<code>${escaped(sourceOf(flow, step) ?? step.verb)}</code> <small>${outcomeOf(step)}</small>`,
    output !== undefined && `<pre>${escaped(output)}</pre>`,
    error && `<pre class="failed">${escaped(`${error.code} ${error.message}`)}</pre>`,
    png && `<img tabindex="0" alt="The pane after line ${line}" src="data:image/png;base64,${png}">`,
  ];
  const cells = `<td>${line}</td><td style="padding-left: ${0.5 + depth * 1.25}rem">${what.filter(Boolean).join("")}</td>`;
  return `<tr>${cells}<td class="${status}">${status}</td><td>${duration(step.elapsed_ms)}</td></tr>`;
}

function flowSection(flow: FlowResult, open: boolean, views: StepViews): string {
  const { status, name, file, error, differences, step_results: steps } = flow;
  const heading = "<tr><th>Line</th><th>Step</th><th>Result</th><th>Time</th></tr>";
  return [
    `<details class="flow"${open ? " open" : ""}>`,
    `<summary><b>${escaped(name)}</b> <span class="${status}">${status}</span> <small>${duration(flow.elapsed_ms)}</small></summary>`,
    `<small>${escaped(file)}</small>`,
    ...(error ? [`<pre class="failed">${escaped(failureText(flow))}</pre>`] : []),
    ...differences.map(({ line, message }) => `<pre>${escaped(`Line ${line}: ${message}`)}</pre>`),
    ...(steps.length > 0 ? ["<table>", heading, ...steps.map((step) => stepRow(flow, step, views)), "</table>"] : []),
    "</details>",
  ].join("\n");
}

/** A run as one page that holds its own screenshots, runs no script and loads nothing. */
export function htmlReport(flows: FlowResult[], began: Date, views: StepViews): string {
  const count = (status: FlowResult["status"]) => `${flows.filter((flow) => flow.status === status).length} ${status}`;
  const totals = [count("passed"), count("failed"), count("skipped")].join(", ");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width">
<title>Flows: ${totals}</title>
<style>${style}</style>
<h1>${totals}</h1>
<p class="muted">Started ${began.toLocaleString("en-GB", { dateStyle: "long", timeStyle: "long" })}</p>
${flows.map((flow) => flowSection(flow, flow.status === "failed" || flows.length === 1, views)).join("\n")}
</html>
`;
}
