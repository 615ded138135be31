import type { TargetConfig } from "../../shared/config";

/** Whether a target is unusable without a composer. A desktop app needs none, unless it is known to be a chat. */
export function needsComposer({ host, learning }: Pick<TargetConfig, "host" | "learning">): boolean {
  return host !== "app" || !learning;
}

/** Whether a target takes prompts, as far as its config says. */
export function isChat({ host, selectors }: Pick<TargetConfig, "host" | "selectors">): boolean {
  return host !== "app" || Boolean(selectors.input_box?.length);
}

/** Why a config can't run on a host, as the key at fault and what is wrong with it. */
export function hostProblem({ host, app, base_url, throwaway }: Omit<TargetConfig, "name">) {
  if (host !== "app") {
    const isWeb = /^(https?|builtin):/i.test(base_url);
    return isWeb ? undefined : { key: "base_url", message: "must be an http or https address" };
  }
  if (Boolean(app?.command) === Boolean(app?.address))
    return { key: "app", message: "needs either a command or an address" };
  if (throwaway && app?.address)
    return { key: "throwaway", message: "needs app.command, since a running app has its profile already" };
  return undefined;
}
