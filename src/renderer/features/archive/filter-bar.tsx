import { locale } from "../../../shared/text/locale";
import { changeSearch, useArchive, type Filters } from "../../state/archive-store";
import { call } from "../../state/bridge";
import { labelOf, usePanes } from "../../state/pane-store";
import { useQuery } from "../../state/use-query";
import { text } from "./text";

/** What the person reads, and the filters that choosing it sets. */
type Choice = [label: string, sets: Filters];

const choicesOf = (name: keyof Filters, labels: Record<string, string>) =>
  Object.entries(labels).map(([value, label]): Choice => [label, { [name]: value }]);

function pastMonths(): Choice[] {
  const now = new Date();
  return Array.from({ length: 12 }, (_, back) => {
    const first = new Date(Date.UTC(now.getFullYear(), now.getMonth() - back));
    const month = first.toISOString().slice(0, 7);
    const label = first.toLocaleDateString(locale(), { month: "long", year: "numeric", timeZone: "UTC" });
    return [label, { since: month, until: month }];
  });
}

function Filter({ label, names, choices }: { label: string; names: (keyof Filters)[]; choices: Choice[] }) {
  const filters = useArchive((archive) => archive.filters);
  const valueOf = (some: Filters) =>
    names.flatMap((name) => (some[name] ? `${name} ${String(some[name])}` : [])).join();
  const value = valueOf(filters);
  const choose = (chosen: string) => {
    const cleared = Object.fromEntries(names.map((name) => [name, undefined]));
    changeSearch({ filters: { ...filters, ...cleared, ...choices.find(([, sets]) => valueOf(sets) === chosen)?.[1] } });
  };
  return (
    <select
      className="filter"
      aria-label={label}
      data-set={value !== ""}
      value={value}
      onChange={(event) => choose(event.target.value)}
    >
      <option value="">{value ? text.filters.any : label}</option>
      {choices.map(([words, sets]) => (
        <option key={valueOf(sets)} value={valueOf(sets)}>
          {words}
        </option>
      ))}
    </select>
  );
}

export function FilterBar() {
  const words = text.filters;
  const targets = usePanes((panes) => panes.targets);
  const removed = usePanes((panes) => panes.removed);
  const chosenTags = useArchive((archive) => archive.filters.tags);
  const { value: inUse = [] } = useQuery(
    "tags",
    (signal) => call("history.tags", {}, { signal }),
    ({ type }) => type === "archive_changed",
  );
  // A chosen tag stays in the list when its last conversation loses it, so that the filter can still be seen.
  const tags = [...new Set([...inUse.map(({ tag }) => tag), ...(chosenTags ?? [])])];
  return (
    <div className="filter-bar" role="group" aria-label={words.group}>
      <Filter
        label={words.site}
        names={["target"]}
        choices={choicesOf("target", {
          ...removed,
          ...Object.fromEntries(targets.map(({ name }) => [name, labelOf(name)])),
        })}
      />
      <Filter label={words.from} names={["role"]} choices={choicesOf("role", words.roles)} />
      <Filter label={words.has} names={["type"]} choices={choicesOf("type", words.types)} />
      <Filter
        label={words.date}
        names={["since", "until"]}
        choices={[...choicesOf("since", words.ages), ...pastMonths()]}
      />
      <Filter
        label={words.tag}
        names={["starred", "tags"]}
        choices={[[`★ ${text.starred}`, { starred: true }], ...tags.map((tag): Choice => [tag, { tags: [tag] }])]}
      />
    </div>
  );
}
