import { z } from "zod";
import { takes } from "./page-call";

/** `url` is empty for a row that is no link. */
const link = z.object({ ref: z.number(), url: z.string(), title: z.string() });
export type SidebarLink = z.infer<typeof link>;

export const sidebarCalls = {
  /** The mounted rows that `sidebar_links` names, or with no match, every link outside the thread. */
  sidebarLinks: takes().returns(z.object({ named: z.boolean(), links: z.array(link) })),
  /** Moves the list that holds this row, to its top or on by less than a screen. Returns whether it moved. */
  scrollSidebar: takes<{ ref: number; to: "top" | "next" }>().returns(z.boolean()),
  /** The "Show more" that follows this row in its list, if there is one. */
  sidebarMore: takes<number>().returns(z.object({ ref: z.number(), enabled: z.boolean() }).nullable()),
};
