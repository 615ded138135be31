import type { z } from "zod";

/** One function of the page script. Its result is checked, because what comes from a page is untrusted. */
export interface PageCall<Params, Result extends z.ZodType> {
  result: Result;
  /** Only carries the type. */
  params?: Params;
}

export const takes = <Params = void>() => ({
  returns: <Result extends z.ZodType>(result: Result): PageCall<Params, Result> => ({ result }),
});

type Table = Record<string, PageCall<unknown, z.ZodType>>;
export type ParamsOf<Call> = Call extends PageCall<infer Params, z.ZodType> ? Params : never;

/** The page script's side of a table of calls. */
export type PageHandlers<Calls extends Table> = {
  [Name in keyof Calls]: (
    params: ParamsOf<Calls[Name]>,
  ) => z.input<Calls[Name]["result"]> | Promise<z.input<Calls[Name]["result"]>>;
};
