import type { Command } from "commander";

export function addCompletionCommands(_program: Command): void {}
