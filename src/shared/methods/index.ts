import type { z } from "zod";
import { appMethods } from "./apps";
import { archiveMethods } from "./archive";
import { chatMethods } from "./chat";
import { diagnosticMethods } from "./diagnostics";
import { jobMethods } from "./jobs";
import { meaningMethods } from "./meaning";
import { mirrorMethods } from "./mirror";
import { modelHelpMethods } from "./model-help";
import { protocolMethods } from "./protocol";
import { observeMethods } from "./observe";
import { flowMethods } from "./flows";
import { batchMethods } from "./batch";
import { sessionMethods } from "./sessions";
import { syncMethods } from "./sync";
import { paneMethods } from "./panes";
import { presetMethods } from "./presets";
import { targetMethods } from "./targets";
import { templateMethods } from "./templates";
import { libraryMethods } from "./library";
import { scheduleMethods } from "./schedules";
import { vaultMethods } from "./vault";
import { verifyMethods } from "./verify";

/** Every operation, declared once. The socket, the window, the client's types and the reference all come from it. */
export const methods = {
  ...paneMethods,
  ...chatMethods,
  ...targetMethods,
  ...presetMethods,
  ...diagnosticMethods,
  ...archiveMethods,
  ...mirrorMethods,
  ...jobMethods,
  ...sessionMethods,
  ...templateMethods,
  ...syncMethods,
  ...batchMethods,
  ...flowMethods,
  ...libraryMethods,
  ...scheduleMethods,
  ...modelHelpMethods,
  ...vaultMethods,
  ...observeMethods,
  ...appMethods,
  ...protocolMethods,
  ...meaningMethods,
  ...verifyMethods,
};

export type MethodName = keyof typeof methods;
/** What a caller passes. */
export type Params<Name extends MethodName> = z.input<(typeof methods)[Name]["params"]>;
/** What a handler receives, with defaults filled in. */
export type ParsedParams<Name extends MethodName> = z.output<(typeof methods)[Name]["params"]>;
export type Result<Name extends MethodName> = z.output<(typeof methods)[Name]["result"]>;

export function isMethodName(name: string): name is MethodName {
  return Object.hasOwn(methods, name);
}
