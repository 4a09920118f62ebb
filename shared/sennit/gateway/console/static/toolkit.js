// What a service's extension may import, as "../../toolkit.js". The other modules are private.

export { Markdown } from "./answers/markdown.js";
export { statusMark } from "./answers/plan.js";
export { json } from "./api.js";
export { count, label } from "./format.js";
export { icon } from "./icons.js";
export { badge, code, collapsible, definitionList } from "./parts.js";
export { component, el, h, ref } from "./ui.js";
