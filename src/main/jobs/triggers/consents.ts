import { join } from "node:path";
import { z } from "zod";
import type { HomePaths } from "../../../node/paths";
import { JsonList } from "../json-list";

const consentSchema = z.object({ flow: z.string(), version: z.string(), target: z.string(), origin: z.string() });
type Consent = z.infer<typeof consentSchema>;

/** Where the person has allowed a flow to run by itself. A yes is for one text of the flow, so any edit ends it. */
export class Consents {
  private readonly list: JsonList<Consent>;

  constructor({ data }: Pick<HomePaths, "data">) {
    this.list = new JsonList(join(data, "flow-consents.json"), consentSchema);
  }

  placesOf(flow: string, version: string): Pick<Consent, "target" | "origin">[] {
    const own = this.list.read().filter((consent) => consent.flow === flow && consent.version === version);
    return own.map(({ target, origin }) => ({ target, origin }));
  }

  has({ flow, version, target, origin }: Consent): boolean {
    return this.placesOf(flow, version).some((place) => place.target === target && place.origin === origin);
  }

  give(consent: Consent): void {
    if (this.has(consent)) return;
    const stillHolds = ({ flow, version }: Consent) => flow !== consent.flow || version === consent.version;
    this.list.change((all) => [...all.filter(stillHolds), consentSchema.parse(consent)]);
  }

  withdraw(flow: string): void {
    this.list.change((all) => all.filter((consent) => consent.flow !== flow));
  }
}
