#!/usr/bin/env node
import { errorCodes, systemCode, toBridgeError } from "../shared/errors";
import { withFileFlags } from "./file-arguments";
import { createProgram } from "./program";
import { terminalSafe } from "./terminal";

// EPIPE means that a reader such as `head` has closed the pipe early, which is not an error.
process.stdout.on("error", (error) => {
  if (systemCode(error) === "EPIPE") process.exit();
  process.stderr.write(`E010 Can't write the output (${error.message}). Free some space or send it elsewhere.\n`);
  process.exit(errorCodes.E010.exit);
});
process.stderr.on("error", () => {});

// A command reports its own failures. This catches errors thrown while its arguments are parsed.
createProgram(process.argv[2])
  .parseAsync(withFileFlags(process.argv.slice(2)), { from: "user" })
  .catch((error: unknown) => {
    const { code, message } = toBridgeError(error);
    process.stderr.write(`${code} ${terminalSafe(message)}\n`);
    process.exitCode = errorCodes[code].exit;
  });
