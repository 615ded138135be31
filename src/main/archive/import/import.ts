import { BridgeError } from "../../../shared/errors";
import type { ParsedParams, Result } from "../../../shared/methods";
import type { Work } from "../operations";

export function importFiles(_work: Work, _params: ParsedParams<"import">): Promise<Result<"import">> {
  throw new BridgeError("E000", "Import is not built yet.");
}
