export { Bridge, cliPath, isAlive, plainNode, repoRoot, type Target } from "./bridge";
export { specConfig } from "./site/config";
export { pixel, type Site } from "./site/index";
export type { Reply, SiteOptions } from "./site/options";
export { gate, until } from "./until";
