import type { mirrorMethods } from "../../shared/methods/mirror";
import type { KeptMirrors } from "../archive/mirror/kept-mirrors";
import type { Handlers } from "../rpc/handler";

export function mirrorHandlers(mirrors: KeptMirrors): Handlers<keyof typeof mirrorMethods> {
  return {
    mirror: ({ keep, ...folder }, call) => mirrors.mirror(folder, keep, call),
    "mirror.stop": async ({ dir }) => {
      await mirrors.stop(dir);
      return {};
    },
    "mirror.list": () => mirrors.list(),
  };
}
