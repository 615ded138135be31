import { BridgeError } from "../../../shared/errors";
import type { Host, HostedPage } from "../host";

export class BrowserHost implements Host {
  async open(): Promise<HostedPage> {
    throw new BridgeError("E003", 'The browser host is not available. Set host to "embedded".');
  }

  async forget(): Promise<void> {}
}
