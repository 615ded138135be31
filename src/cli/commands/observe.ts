import type { Command } from "commander";

export function addObserveCommands(_program: Command): void {}
