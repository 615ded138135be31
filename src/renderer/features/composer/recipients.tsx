import { Check, ChevronDown } from "lucide-react";
import { useState } from "react";
import { Menu, type MenuItem } from "../../kit/menu";
import { call } from "../../state/bridge";
import { changeLayout, labelOf, loadPane, usePanes } from "../../state/pane-store";
import { tick } from "../../state/session-store";
import { text } from "./text";

function chooseModel(target: string, model: string | undefined): void {
  const { [target]: _before, ...others } = usePanes.getState().models;
  changeLayout({ models: model === undefined ? others : { ...others, [target]: model } });
}

/** The models are read from the site's own picker each time, since they depend on the account. */
function ModelMenu({ target }: { target: string }) {
  const chosen = usePanes((panes) => panes.models[target]);
  const [offer, setOffer] = useState<{ models: { name: string; enabled: boolean }[]; note?: string }>({ models: [] });
  async function read(): Promise<void> {
    const { models: known } = offer;
    const isReplying = usePanes.getState().live[target]?.state === "replying";
    setOffer({
      models: known,
      note: known.length > 0 ? undefined : isReplying ? text.modelsLater : text.readingModels,
    });
    if (isReplying) return;
    try {
      await loadPane(target);
      const { models } = await call("models", { target });
      setOffer({ models, note: models.length > 0 ? undefined : text.noModels });
    } catch {
      setOffer({ models: known, note: text.modelsUnreadable });
    }
  }
  const item = (label: string, model?: string, enabled = true): MenuItem => ({
    label,
    checked: model === chosen,
    disabled: !enabled,
    run: () => chooseModel(target, model),
  });
  const models = offer.models.map(({ name, enabled }) => item(name, name, enabled));
  const note = offer.note === undefined ? [] : [{ label: offer.note, disabled: true, run: () => {} }];
  const label = text.modelFor(labelOf(target));
  return (
    <Menu groups={[[item(text.sitesModel)], [...models, ...note]]} align="start" onOpen={() => void read()}>
      <button className="chip-model" aria-label={chosen ? `${label}: ${chosen}` : label} title={label}>
        {chosen && <span className="clip">{chosen}</span>}
        <ChevronDown aria-hidden />
      </button>
    </Menu>
  );
}

export function Recipients({ offered, ticked }: { offered: string[]; ticked: string[] }) {
  return (
    <div className="recipients grow" role="group" aria-label={text.sendTo}>
      {offered.map((target) => {
        const isTicked = ticked.includes(target);
        return (
          <div key={target} className="chip" data-ticked={isTicked}>
            <button aria-pressed={isTicked} onClick={() => tick(target, !isTicked)}>
              {isTicked && <Check aria-hidden />}
              <span className="clip">{labelOf(target)}</span>
            </button>
            {isTicked && <ModelMenu target={target} />}
          </div>
        );
      })}
    </div>
  );
}
