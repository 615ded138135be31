import { lstat, readdir } from "node:fs/promises";
import { join } from "node:path";
import type { ParsedParams, Result } from "../../shared/methods";
import type { PaneStatus } from "../../shared/methods/diagnostics";
import type { OpenTarget, OpenTargets } from "./open-targets";
import type { Configs } from "../targets/configs";

const probeMs = 2000;
const budgetMb = 2048;

/** Asks the page for its cost so far, which it can answer only if it is responsive. */
export async function probe({ chat }: OpenTarget) {
  if (chat.page.unattended) return { ms: 0, updates: 0 };
  return chat.page.pane.call("cost", undefined, AbortSignal.timeout(probeMs)).catch(() => undefined);
}

function isoDuration(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `PT${hours ? `${hours}H` : ""}${minutes ? `${minutes}M` : ""}${seconds % 60}S`;
}

async function megabytes(folder: string, except: string[] = []): Promise<number> {
  const sizes = (await readdir(folder).catch(() => [])).map(async (name) => {
    const path = join(folder, name);
    const stats = except.includes(path) ? undefined : await lstat(path).catch(() => undefined);
    return stats?.isDirectory() ? megabytes(path, except) : (stats?.size ?? 0) / 2 ** 20;
  });
  return (await Promise.all(sizes)).reduce((sum, size) => sum + size, 0);
}

export async function statusOf(
  targets: OpenTargets,
  configs: Configs,
  { target, disk_usage }: ParsedParams<"status">,
): Promise<Result<"status">> {
  const { paths } = configs;
  async function paneStatus(target: OpenTarget): Promise<PaneStatus> {
    const { chat, lock, openedAt, lastAuth, lastDoctor } = target;
    const cost = await probe(target);
    return {
      ...chat.info,
      healthy: cost !== undefined,
      profile_path: configs.profile(chat.name),
      conversation_url: chat.info.url,
      last_auth: lastAuth?.toISOString() ?? null,
      last_doctor: lastDoctor?.toISOString() ?? null,
      lock: lock.held ? "held" : "missing",
      session_duration: isoDuration(Date.now() - openedAt.getTime()),
      page_script: cost ?? { ms: 0, updates: 0 },
    };
  }
  async function diskUsage() {
    const size = async (folder: string) => Math.round((await megabytes(folder, [paths.profiles])) * 100) / 100;
    return {
      config: await size(paths.config),
      data: await size(paths.data),
      cache: await size(paths.cache),
      logs: await size(paths.logs),
    };
  }

  const name = target === undefined ? targets.current : targets.nameOf(target);
  const [panes, usage] = await Promise.all([
    Promise.all(targets.all.map(paneStatus)),
    disk_usage ? diskUsage() : undefined,
  ]);
  const current = panes.find((pane) => pane.name === name);
  const temporary = usage ? usage.cache + usage.logs : 0;
  const warnings = [
    ...configs.secureHome(),
    ...panes.filter(({ healthy }) => !healthy).map((pane) => `${pane.name} did not answer within 2 s.`),
    ...(temporary > budgetMb
      ? [`logs and cache take ${Math.round(temporary)} MB, over the 2 GB budget. Delete what you don't need.`]
      : []),
    ...(usage && usage.logs > 100 && temporary <= budgetMb
      ? [`logs take ${usage.logs} MB. Delete what you don't need.`]
      : []),
  ];
  const active = target === undefined ? panes.length > 0 : current !== undefined;
  return {
    active,
    ai_target: current?.name ?? null,
    ...current,
    pid: process.pid,
    socket: paths.socket,
    targets: panes,
    disk_usage_mb: usage,
    warnings,
  };
}
