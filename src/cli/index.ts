#!/usr/bin/env node
import { errorCodes, systemCode, toBridgeError } from "../shared/errors";
import { createProgram } from "./program";
import { harmless } from "./terminal";

// A reader such as `head` may leave early, which is no fault of ours.
process.stdout.on("error", (error) => {
  if (systemCode(error) === "EPIPE") process.exit();
  process.stderr.write(`E010 Can't write the output (${error.message}). Free some space or send it elsewhere.\n`);
  process.exit(errorCodes.E010.exit);
});
process.stderr.on("error", () => {});

// A command reports its own failures. This is for those in reading its arguments.
createProgram(process.argv[2])
  .parseAsync(process.argv, { from: "node" })
  .catch((error: unknown) => {
    const { code, message } = toBridgeError(error);
    process.stderr.write(`${code} ${harmless(message)}\n`);
    process.exitCode = errorCodes[code].exit;
  });
