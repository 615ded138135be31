import type { MethodName } from "../../shared/methods";
import type { Call, Handlers } from "../rpc/handler";

/** Handlers for a table of methods whose code is loaded, once, when the first of them is called. */
export function onDemand<Name extends MethodName>(
  methods: Record<Name, unknown>,
  load: () => Promise<Handlers<NoInfer<Name>>>,
): Handlers<Name> {
  let loaded: Promise<Handlers<Name>> | undefined;
  const handlerFor = (name: Name) => async (params: never, call: Call) =>
    (await (loaded ??= load()))[name](params, call);
  return Object.fromEntries(
    (Object.keys(methods) as Name[]).map((name) => [name, handlerFor(name)]),
  ) as unknown as Handlers<Name>;
}
