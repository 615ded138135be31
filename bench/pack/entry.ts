import { compose } from "../../src/main/jobs/prompts/compose";
import { Templates } from "../../src/main/jobs/prompts/templates";

export function pack(cwd: string) {
  const given = { prompt: "Review", files: ["."], attach: [], params: {}, cwd };
  return compose(given, new Templates(cwd), { progress: () => {}, permit: async () => {} });
}
