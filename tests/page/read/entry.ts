import { readingHandlers } from "../../../src/page/read/calls";
import { readTurn } from "../../../src/page/read/turn";
import { queryFirstOf } from "../../../src/page/dom/query";
import { outermost } from "../../../src/page/dom/tree";
import { elementOf } from "../../../src/page/dom/refs";

let config = { selectors: {}, message_id: [], heading_shift: 0 };

function turns(given) {
  config = given;
  const users = queryFirstOf(document, given.selectors.user_blocks);
  return outermost(queryFirstOf(document, given.selectors.message_blocks)).map((element) => {
    const role = users.some((user) => user.contains(element) || element.contains(user)) ? "user" : "assistant";
    return { role, ...readTurn({ element, beside: [], role }, given) };
  });
}

Object.assign(window, { reading: { turns, elementOf, calls: readingHandlers(() => config) } });
