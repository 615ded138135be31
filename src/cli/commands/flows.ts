import type { Command } from "commander";

export function addFlowCommands(_program: Command): void {}
