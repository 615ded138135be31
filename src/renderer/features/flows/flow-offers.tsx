import { X } from "lucide-react";
import type { FlowOffer } from "../../../shared/methods/library";
import { Button, IconButton } from "../../kit/buttons";
import { FormDialog } from "../../kit/dialog";
import { windowCall } from "../../state/bridge";
import { dismissOffer, sameOffer, useFlows } from "../../state/flow-store";
import { labelOf } from "../../state/pane-store";
import { reportFailure } from "../../state/status-store";
import { closeDialog, openDialog } from "../../state/view-store";
import { startFlow } from "./start-flow";
import { text } from "./text";

function ConsentDialog({ offer }: { offer: FlowOffer }) {
  const allow = () => windowCall("allowFlow", offer);
  return (
    <FormDialog title={text.offer.title(offer.flow)} action={text.offer.allow} submit={allow} onClose={closeDialog}>
      <p>{text.offer.consequence(labelOf(offer.target), offer.origin)}</p>
    </FormDialog>
  );
}

/** Above a pane, the first flow whose trigger fits its page. */
export function FlowOffers({ target }: { target: string }) {
  const offer = useFlows(({ offers, dismissed }) =>
    offers.find((one) => one.target === target && !dismissed.some((closed) => sameOffer(closed, one))),
  );
  if (!offer) return null;
  const run = () => reportFailure(startFlow(offer.flow, target).then(() => dismissOffer(offer)));
  return (
    <div className="pane-notice" role="status" data-calm>
      <p className="grow">{text.offer.fits(offer.flow)}</p>
      {offer.self_contained && (
        <Button onClick={() => openDialog(<ConsentDialog offer={offer} />)}>{text.offer.always}</Button>
      )}
      <Button look="primary" onClick={run}>
        {text.flow.run}
      </Button>
      <IconButton icon={X} label={text.offer.dismiss} onClick={() => dismissOffer(offer)} />
    </div>
  );
}
