export { Bridge, cliPath, isAlive, plainNode, repoRoot, type Result, type RunOptions, type Target } from "./bridge";
export { specConfig } from "./site/config";
export { pixel, startSite, type Site } from "./site/index";
export type { Reply, SiteOptions, Step } from "./site/options";
export { gate, until } from "./until";
