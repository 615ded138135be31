import type { Command } from "commander";
import { BridgeError, type Result } from "../../client";
import type { Check, PaneStatus } from "../../shared/methods/diagnostics";
import { action, examples } from "../command";
import type { Run } from "../run";
import { humanDuration, table } from "../terminal";

export function addDiagnosticCommands(program: Command): void {
  program
    .command("status")
    .description("Report on the app and its open panes; exits with 1 when there is no session")
    .addHelpText("after", examples("ai-cli-bridge status --json"))
    .action(action(status));

  program
    .command("doctor")
    .description("Check an open target's config, profile, lock, page and selectors; exits with 2 on a warning")
    .option("--startup", "check the runtime, display, permissions and configs instead, without a session")
    .addHelpText("after", examples("ai-cli-bridge doctor -t claude", "ai-cli-bridge doctor --startup"))
    .action(
      action(async (run, options: { startup?: boolean }) => {
        if (!options.startup) return showChecks(run, await run.call("doctor", { target: run.target }));
        const { ok, checks } = await run.call("doctor.startup", { target: run.target }, { start: "setup" });
        const node: Check = { name: "Node", status: "ok", message: `${process.versions.node} (>= 20.19)` };
        const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
        if (major * 1000 + minor < 20_019) node.status = "error";
        showChecks(run, { ok: ok && node.status === "ok", checks: [node, ...checks] });
      }),
    );
}

const marks = { ok: ["✓", "green"], warning: ["!", "yellow"], error: ["✗", "red"] } as const;

function showChecks(run: Run, report: { ok: boolean; checks: Check[] }): void {
  if (!report.ok) process.exitCode = 2;
  if (run.json) return run.result(report);
  for (const { name, status, message } of report.checks)
    run.printMarked(marks[status][0], marks[status][1], `${name}: ${message}`);
}

async function status(run: Run): Promise<void> {
  let report: Result<"status">;
  try {
    report = await run.call("status", { target: run.target, disk_usage: run.json });
  } catch (error) {
    if (!(error instanceof BridgeError && error.code === "E002")) throw error;
    run.fail(error);
    return run.result({ active: false, ai_target: null, pid: null, targets: [], warnings: [], error });
  }
  if (!report.active) {
    const name = run.target ?? "TARGET";
    run.fail({
      code: "E002",
      message: `No session${run.target ? ` for ${name}` : ""}. Run \`ai-cli-bridge open ${name}\`.`,
    });
  }
  if (!run.json) for (const warning of report.warnings) run.warn(warning);
  const shown = report.targets.filter(({ name }) => !run.target || name === report.ai_target);
  const app = [
    ["App PID:", String(report.pid)],
    ["Socket:", report.socket],
  ];
  run.result(report, () =>
    table([...shown.flatMap((pane) => [...paneRows(pane, pane.name === report.ai_target), [""]]), ...app]),
  );
}

function paneRows(pane: PaneStatus, current: boolean): string[][] {
  const [, hours = 0, minutes = 0, seconds = 0] =
    /PT(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?/.exec(pane.session_duration) ?? [];
  return [
    ["AI target:", `${pane.name}${current ? " (current)" : ""}`],
    ["State:", [pane.state.replace("_", " "), pane.detail].filter(Boolean).join(": ")],
    ["Browser:", `PID ${pane.renderer_pid ?? "unknown"}, ${pane.healthy ? "healthy" : "not responding"}`],
    ["Profile:", pane.profile_path],
    ["Conversation:", pane.conversation_url],
    ["Last auth:", pane.last_auth ?? "never"],
    ["Last doctor:", pane.last_doctor ?? "never"],
    ["Lock:", pane.lock],
    ["Session duration:", humanDuration(Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds))],
  ];
}
