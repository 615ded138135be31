import type { Command } from "commander";

export function addProgramCommands(_program: Command): void {}
