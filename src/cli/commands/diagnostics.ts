import { Option, type Command } from "commander";
import type { Result } from "../../client";
import { hasReason } from "../../shared/errors";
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
    .addOption(
      new Option("--repair", "write the selectors that fallbacks have found into the config").conflicts("startup"),
    )
    .addOption(new Option("--undo", "take the latest repair back").conflicts("startup"))
    .addOption(
      new Option("--report", "write the page's structure, without text, addresses or ids, for a bug report").conflicts([
        "startup",
        "repair",
        "undo",
      ]),
    )
    .addHelpText(
      "after",
      examples(
        "ai-cli-bridge doctor -t claude",
        "ai-cli-bridge doctor --repair -t claude",
        "ai-cli-bridge doctor --startup",
      ),
    )
    .action(
      action(async (run, options: Partial<Record<"startup" | "repair" | "undo" | "report", boolean>>) => {
        if (options.repair || options.undo) return repair(run, options.undo === true);
        if (options.report) {
          const report = await run.call("doctor.report", { target: run.target });
          return run.result(report, () => report.path);
        }
        if (!options.startup) return showChecks(run, await run.call("doctor", { target: run.target }));
        const { ok, checks } = await run.call("doctor.startup", { target: run.target }, { start: "setup" });
        const node: Check = { name: "Node", status: "ok", message: `${process.versions.node} (>= 20.19)` };
        const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
        if (major * 1000 + minor < 20_019) node.status = "error";
        showChecks(run, { ok: ok && node.status === "ok", checks: [node, ...checks] });
      }),
    );
}

async function repair(run: Run, undo: boolean): Promise<void> {
  const result = await run.call("doctor.repair", { target: run.target, undo }, undo ? { start: "app" } : undefined);
  const { changes, target, config_path } = result;
  if (changes.length === 0)
    run.note(`Nothing to repair: no fallback is in use. \`ai-cli-bridge doctor -t ${target}\` shows what is missing.`);
  else
    run.tick(
      `${undo ? "Restored" : "Repaired"} ${config_path}${undo ? "" : `. To take it back: ai-cli-bridge doctor --undo -t ${target}`}`,
    );
  run.result(result, () => table(changes.map(({ part, to }) => [part, to.join(" | ") || "(not set)"])));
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
    if (!hasReason(error, "app_not_running", "app_closed", "not_responding")) throw error;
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
