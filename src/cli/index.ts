#!/usr/bin/env node
import { systemCode } from "../shared/errors";
import { createProgram } from "./program";

// A reader such as `head` may leave early, which is no fault of ours.
process.stdout.on("error", (error) => {
  if (systemCode(error) === "EPIPE") process.exit();
  process.stderr.write(`E010 Can't write the output (${error.message}). Free some space or send it elsewhere.\n`);
  process.exit(5);
});
process.stderr.on("error", () => {});

void createProgram(process.argv[2]).parseAsync(process.argv, { from: "node" });
