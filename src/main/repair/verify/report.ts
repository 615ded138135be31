import { version } from "../../../../package.json";
import { writePrivateFile } from "../../../node/write-file";
import { parts, type Part } from "../../../shared/config";
import type { Ability } from "../../../shared/abilities";
import type { Finding } from "../../../shared/methods/verify";
import type { SkeletonNode } from "../../../shared/page-calls/meaning";
import type { LivePage } from "../../conversation/live-page";
import { isImpersonalSelector, isImpersonalValue } from "../../targets/personal-text";
import { newEvidencePath } from "../failure-evidence";

/** A page's structure at one moment, and how many elements each part's selectors matched in it. */
export interface KeptPage {
  matches: Partial<Record<Part, number>>;
  nodes: SkeletonNode[];
}

export async function keepPage(page: LivePage, signal: AbortSignal): Promise<KeptPage> {
  const [{ matches }, nodes] = await Promise.all([
    page.pane.call("examine", parts, signal),
    page.pane.call("skeleton", undefined, signal),
  ]);
  return { matches, nodes };
}

/** An attribute stays, so that a selector which only asks for it still matches, but a personal value doesn't. */
function impersonalAttributes(attributes: Record<string, string>, selectors: string): Record<string, string> {
  const valueOf = (name: string, value: string) => {
    if (name === "class")
      return value
        .split(/\s+/)
        .filter((word) => /^[\w-]+$/.test(word) && isImpersonalValue(name, word))
        .join(" ");
    // Sites make ids from headings and names, so an id is held to the rule for labels unless a selector names it.
    const rule = name === "id" && !selectors.includes(`#${value}`) ? "title" : name;
    return !/^(style|d|value|href|src|srcset|viewBox)$/.test(name) && isImpersonalValue(rule, value) ? value : "";
  };
  return Object.fromEntries(
    Object.entries(attributes).flatMap(([name, value]) =>
      /^[a-z-]+$/.test(name) ? [[name, valueOf(name, value)]] : [],
    ),
  );
}

/** Writes what a maintainer needs to replay a failure. Messages are left out, since they can quote the site. */
export function writeReport({ config, log }: LivePage, checks: Finding[], pages: Map<Ability, KeptPage>): string {
  const selectors = Object.fromEntries(
    Object.entries(config.selectors).map(([part, list]) => [part, list.filter(isImpersonalSelector)]),
  );
  const named = Object.values(selectors).flat().join(" ");
  const pageOf = ({ matches, nodes }: KeptPage): KeptPage => ({
    matches: Object.fromEntries(Object.entries(matches).filter(([part]) => part in selectors)),
    nodes: nodes.map(({ attributes, ...node }) => ({
      ...node,
      attributes: attributes && impersonalAttributes(attributes, named),
    })),
  });
  const report = {
    format: "verify-report/1",
    version,
    platform: process.platform,
    host: config.host,
    preset: config.extends ?? null,
    selectors,
    checks: checks.map(({ ability, status, parts }) => {
      const kept = status === "failed" ? pages.get(ability) : undefined;
      return { ability, status, parts, page: kept && pageOf(kept) };
    }),
  };
  const path = `${newEvidencePath(log.folder, "report", config.name)}.json`;
  writePrivateFile(path, `${JSON.stringify(report)}\n`);
  return path;
}
