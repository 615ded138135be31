import { changeSearch, useArchive, type Filters } from "../../state/archive-store";
import { labelOf, usePanes } from "../../state/pane-store";

const daysAgo = (days: number) => new Date(new Date().setHours(-24 * days, 0, 0, 0)).toISOString();
const periods = {
  [daysAgo(1)]: "Past day",
  [daysAgo(7)]: "Past week",
  [daysAgo(31)]: "Past month",
  [daysAgo(365)]: "Past year",
};

function Filter({ name, label, choices }: { name: keyof Filters; label: string; choices: Record<string, string> }) {
  const filters = useArchive((archive) => archive.filters);
  return (
    <select
      className="filter"
      aria-label={label}
      data-set={Boolean(filters[name])}
      value={filters[name] ?? ""}
      onChange={(event) => changeSearch({ filters: { ...filters, [name]: event.target.value || undefined } })}
    >
      <option value="">{filters[name] ? "Any" : label}</option>
      {Object.entries(choices).map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function FilterBar() {
  const targets = usePanes((panes) => panes.targets);
  const removed = usePanes((panes) => panes.removed);
  return (
    <div className="filter-bar" role="group" aria-label="Filters">
      <Filter
        name="target"
        label="Site"
        choices={{ ...removed, ...Object.fromEntries(targets.map(({ name }) => [name, labelOf(name)])) }}
      />
      <Filter name="role" label="From" choices={{ user: "You", assistant: "The assistant" }} />
      <Filter name="type" label="Has" choices={{ code: "Code", canvas: "Artifacts", image: "Images" }} />
      <Filter name="since" label="Date" choices={periods} />
    </div>
  );
}
