import { z } from "zod";
import { method, pathParam, targetParam, type Risk } from "./method";

const appWindowSchema = z.object({
  id: z.number(),
  title: z.string(),
  url: z.string(),
  current: z.boolean().describe("Whether it is the one that the target's commands work on"),
});
export type AppWindow = z.infer<typeof appWindowSchema>;
export const appWindowsSchema = z.array(appWindowSchema);

export const windowParam = z.string().trim().min(1).describe("A window's id, or a part of its title or address");

/** The risk of a config, or of `apps.add`, that names a program to run or a debugger to attach to. */
export function commandRisks(app: unknown): Risk[] {
  return app === undefined || app === null ? [] : [{ kind: "command", command: JSON.stringify(app) }];
}

export const appMethods = {
  "apps.add": method({
    summary: "Add a desktop app built on Electron, and open it. It looks for a composer, and sends nothing",
    effect: "act",
    params: z
      .strictObject({
        target: z.string(),
        command: z.string().trim().min(1).optional().describe("A program, a command line or a project's folder"),
        cwd: pathParam.optional().describe("The folder that the command runs in; by default the user's home"),
        address: z.string().optional().describe("The loopback debugging address of an app that is running"),
        window_url: z.string().optional().describe("A regular expression for the address of the window to use"),
      })
      .refine(
        ({ command, address }) => (command === undefined) !== (address === undefined),
        "needs command or address",
      ),
    result: z.object({
      name: z.string(),
      config_path: z.string(),
      windows: appWindowsSchema,
      selectors: z.record(z.string(), z.array(z.string())).describe("Empty if the window shows no composer"),
    }),
    risks: ({ command, cwd, address }) => commandRisks({ command, cwd, address }),
  }),
  windows: method({
    summary: "List a desktop app's windows",
    effect: "read",
    params: z.strictObject({ target: targetParam }),
    result: appWindowsSchema,
  }),
  "windows.switch": method({
    summary: "Have a desktop app's target work on another of its windows",
    effect: "act",
    params: z.strictObject({ target: targetParam, window: windowParam }),
    result: appWindowsSchema,
  }),
};
