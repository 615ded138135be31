import type { Command } from "commander";

export function addMeaningCommands(_program: Command): void {}
