import { z } from "zod";
import { takes } from "./page-call";

export const chatCalls = {
  title: takes().returns(z.string()),
};
