// The Python client's types and methods, from the OpenRPC document.
const header = (about) =>
  `"""${about}\n\nMade by \`npm run docs\` from the app's OpenRPC document. Change src/shared/methods instead.\n"""`;
const keywords = new Set(
  "and as assert async await break class continue def del elif else except finally for from global if import in is lambda nonlocal not or pass raise return try while with yield".split(
    " ",
  ),
);
/** The client itself does the work of these. */
const byHand = new Set(["cancel", "subscribe", "unsubscribe"]);
/** Shapes that many methods return get a plain name, from the method that returns a list of them. */
const itemNames = { ask: "Reply", panes: "Pane", "jobs.list": "Job" };
const scalars = { string: "str", integer: "int", number: "float", boolean: "bool", null: "None" };

const pascalCase = (name) => name.replace(/(?:^|[^a-z\d]+)([a-z\d])/gi, (_, letter) => letter.toUpperCase());
const literal = (value) =>
  typeof value === "boolean" ? pascalCase(String(value)) : value === null ? "None" : JSON.stringify(value);
const docstring = (text) => `"""${JSON.stringify(text).slice(1, -1)}"""`;

/** What tells one object of a union from the others, such as its `type`. */
const tagOf = ({ properties = {} }) =>
  pascalCase(String(Object.values(properties).find((key) => "const" in key)?.const ?? ""));

function methodName(name) {
  // On a connection, `close` has to mean what it does on any other.
  if (name === "close") return "close_pane";
  return keywords.has(name) ? `${name}_` : name.replace(/\W/g, "_");
}

/** Turns JSON schemas into Python types, and collects the TypedDicts that they need, each after those that it uses. */
class Types {
  declarations = [];
  #nameOfShape = new Map();
  #names = new Set();

  of(schema, name) {
    const options =
      schema.anyOf ?? schema.oneOf ?? (Array.isArray(schema.type) && schema.type.map((type) => ({ ...schema, type })));
    if (options) {
      const types = [...new Set(options.map((option) => this.of(option, name + tagOf(option))))];
      return types.includes("Any") ? "Any" : types.join(" | ");
    }
    const values = "const" in schema ? [schema.const] : schema.enum;
    if (values) return `Literal[${values.map(literal).join(", ")}]`;
    if (schema.type === "array")
      return `list[${this.of(Array.isArray(schema.items) ? {} : (schema.items ?? {}), `${name}Item`)}]`;
    if (schema.type !== "object") return scalars[schema.type] ?? "Any";
    const { properties, additionalProperties: rest } = schema;
    if (properties && Object.keys(properties).length > 0 && !rest) return this.dict(schema, name);
    return `dict[str, ${properties || typeof rest !== "object" ? "Any" : this.of(rest, `${name}Value`)}]`;
  }

  dict({ properties, required = [] }, wanted, { shared = true } = {}) {
    const fields = Object.entries(properties).map(([key, schema]) => {
      const type = this.of(schema, `${wanted}${pascalCase(key)}`);
      return { key, type: required.includes(key) ? type : `NotRequired[${type}]`, about: schema.description };
    });
    const shape = JSON.stringify(fields.map(({ key, type }) => [key, type]));
    if (shared && this.#nameOfShape.has(shape)) return this.#nameOfShape.get(shape);
    const name = this.#unused(wanted);
    if (shared) this.#nameOfShape.set(shape, name);
    // A key such as `from` can't be written in a class, and one such as `list` would hide the type of that name.
    const isPlain = ({ key }) =>
      /^[a-z]\w*$/.test(key) && !keywords.has(key) && !/^(list|dict|str|int|float|bool)$/.test(key);
    const lines = fields.flatMap(({ key, type, about }) => [`${key}: ${type}`, ...(about ? [docstring(about)] : [])]);
    this.declarations.push(
      fields.every(isPlain)
        ? `class ${name}(TypedDict):\n    ${lines.join("\n    ") || "pass"}`
        : `${name} = TypedDict("${name}", {\n${fields.map(({ key, type }) => `    ${literal(key)}: ${type},\n`).join("")}})`,
    );
    return name;
  }

  alias(name, type) {
    if (type !== name) this.declarations.push(`${(name = this.#unused(name))}: TypeAlias = ${type}`);
    return name;
  }

  #unused(wanted) {
    let name = wanted;
    for (let count = 2; this.#names.has(name); count++) name = `${wanted}${count}`;
    this.#names.add(name);
    return name;
  }
}

export function pythonSources({ methods }) {
  const types = new Types();
  for (const [method, name] of Object.entries(itemNames))
    types.of(methods.find((one) => one.name === method).result.schema.items, name);
  const typed = methods.map(({ name, summary, params, result }) => {
    const own = params.filter((param) => param.name !== "_meta");
    const schema = {
      properties: Object.fromEntries(own.map((param) => [param.name, param.schema])),
      required: own.filter((param) => param.required).map((param) => param.name),
    };
    const prefix = pascalCase(name);
    const takes = own.length > 0 ? types.dict(schema, `${prefix}Params`, { shared: false }) : undefined;
    return {
      name,
      summary,
      takes,
      returns: types.alias(`${prefix}Result`, types.of(result.schema, `${prefix}Result`)),
    };
  });

  const definitions = (async) =>
    typed
      .filter(({ name }) => !byHand.has(name))
      .map(({ name, summary, takes, returns }) => {
        const options = async ? ["on_progress"] : ["on_progress", "cancel"];
        const parameters = ["self", "*", "on_progress: OnProgress | None = None"];
        if (!async) parameters.push("cancel: Event | None = None");
        if (takes) parameters.push(`**params: Unpack[t.${takes}]`);
        const given = [literal(name), takes ? "params" : "{}", ...options.map((option) => `${option}=${option}`)];
        return [
          `    ${async ? "async " : ""}def ${methodName(name)}(${parameters.join(", ")}) -> t.${returns}:`,
          `        ${docstring(`${summary}.`)}`,
          `        return cast(t.${returns}, ${async ? "await " : ""}self.call(${given.join(", ")}))`,
        ].join("\n");
      })
      .join("\n\n");

  return {
    "types.py": `${header("The parameters and results of the app's methods.")}

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict


${types.declarations.join("\n\n\n")}
`,
    "_methods.py": `${header("One typed function for each of the app's methods.")}

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from threading import Event
from typing import Any, Unpack, cast

from . import types as t

OnProgress = Callable[[dict[str, Any]], object]


class Methods(ABC):
    @abstractmethod
    def call(self, method: str, params: Mapping[str, Any] | None = None, *, on_progress: OnProgress | None = None, cancel: Event | None = None) -> Any: ...

${definitions(false)}


class AsyncMethods(ABC):
    @abstractmethod
    async def call(self, method: str, params: Mapping[str, Any] | None = None, *, on_progress: OnProgress | None = None) -> Any: ...

${definitions(true)}
`,
  };
}
