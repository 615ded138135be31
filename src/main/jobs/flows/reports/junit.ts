import type { FlowResult, StepResult } from "../../../../shared/methods/flows";
import { escaped, failureText, outcomeOf, seconds } from "./markup";

const attributes = (values: Record<string, string | number>) =>
  Object.entries(values)
    .map(([name, value]) => ` ${name}="${escaped(String(value)).replaceAll("\n", "&#10;")}"`)
    .join("");

function stepLine(step: StepResult): string {
  const { depth, line, verb, status, output } = step;
  const outcome = [status, outcomeOf(step)].filter(Boolean).join(", ");
  return `${"  ".repeat(depth)}line ${line}: ${verb} (${outcome})${output === undefined ? "" : `: ${output}`}`;
}

function testCase(flow: FlowResult): string {
  const { name, file, status, error, screenshot } = flow;
  // Jenkins and GitLab show the file that such a line names.
  const log = [...flow.step_results.map(stepLine), ...(screenshot ? [`[[ATTACHMENT|${screenshot}]]`] : [])];
  const inside = [
    error &&
      `<failure${attributes({ type: error.code, message: error.message })}>${escaped(failureText(flow))}</failure>`,
    status === "skipped" && "<skipped/>",
    log.length > 0 && `<system-out>${escaped(log.join("\n"))}</system-out>`,
  ];
  const about = attributes({ name, classname: file, file, time: seconds(flow.elapsed_ms) });
  return [`    <testcase${about}>`, ...inside.flatMap((part) => (part ? `      ${part}` : [])), "    </testcase>"].join(
    "\n",
  );
}

/** A run as JUnit XML, in which each flow is a test case. */
export function junitReport(flows: FlowResult[], began: Date): string {
  const count = (status: FlowResult["status"]) => flows.filter((flow) => flow.status === status).length;
  const totals = attributes({
    name: "flows",
    tests: flows.length,
    failures: count("failed"),
    errors: 0,
    skipped: count("skipped"),
    time: seconds(Date.now() - began.getTime()),
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${totals}>`,
    `  <testsuite${totals}${attributes({ timestamp: began.toISOString().slice(0, 19) })}>`,
    ...flows.map(testCase),
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}
