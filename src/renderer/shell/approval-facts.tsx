import type { ApprovalRequest } from "../../shared/window";
import { problemText } from "../kit/problem-text";
import { labelOf } from "../state/pane-store";
import { text } from "./question-text";

type Concern = ApprovalRequest["concerns"][number];

const isFile = ({ kind }: Concern) => kind === "read_file" || kind === "write_file";
const isPlace = ({ kind }: Concern) => kind === "navigate" || kind === "stray_pane" || kind === "command";

function Fact({ name, values }: { name: string; values: string[] }) {
  if (values.length === 0) return null;
  return (
    <>
      <dt>{name}</dt>
      <dd>{values.join("\n")}</dd>
    </>
  );
}

/** Who asks to do what, and to which sites, conversations and files. */
export function ApprovalFacts({ request }: { request: ApprovalRequest }) {
  const { who, method, concerns, targets, conversations, moreConversations: more, parameters } = request;
  const known = (text.methods as Partial<Record<string, string>>)[method.replace(".", "_")];
  const general = concerns.filter((concern) => !isFile(concern) && !isPlace(concern));
  const actions = concerns.map((concern) => (general.includes(concern) && known) || text.kinds[concern.kind]);
  // A kind such as "Delete data" is too vague to decide on, and a program or credential has to be named.
  const isVague = !known && general.some(({ kind }) => kind !== "act");
  const summary =
    isVague || concerns.some(({ kind }) => kind === "command" || kind === "credential")
      ? [problemText.original(request.what)]
      : [];
  const places = (which: Concern[]) => [...new Set(which.map(({ where }) => where))];
  const named = places(general).filter((where) => targets.length === 0 && !/^the (app|archive)$/.test(where));
  const titles = conversations.map(({ title, target }) => (target ? `${title} (${labelOf(target)})` : title));
  return (
    <dl className="facts" tabIndex={0}>
      <Fact name={text.who} values={[who]} />
      <Fact name={text.what} values={[...new Set(actions), ...summary]} />
      <Fact name={text.conversations} values={more > 0 ? [...titles, text.more(more)] : titles} />
      <Fact name={text.files} values={places(concerns.filter(isFile))} />
      <Fact name={text.where} values={[...places(concerns.filter(isPlace)), ...named.map(labelOf)]} />
      <Fact name={text.sites} values={targets.map(labelOf)} />
      {parameters && (
        <>
          <dt>{text.details}</dt>
          <dd>
            <code>{parameters}</code>
          </dd>
        </>
      )}
    </dl>
  );
}
