import { ago, cost, duration, moment, number, tokens } from "../format.js";
import { usePolling } from "../polling.js";
import { button, emptyState, pageHead, stateBadge, stateNames, whenLoaded } from "../parts.js";
import { link, route } from "../route.js";
import { component, el, h, reactive } from "../ui.js";
import { TaskDetail } from "./detail.js";

const NO_FILTER = { words: "", state: "", agent: "" };
const LIMITS = [50, 200, 1000];
// Outside the component, so that the filter is kept while the user looks at a task.
const filter = reactive({ ...NO_FILTER, limit: LIMITS[0] });

const bound = (name, label) => ({
  "aria-label": label,
  value: filter[name],
  onInput: (event) => (filter[name] = event.target.value),
});

const matches = ({ question, task_id: id, agent, state }) =>
  [state, ""].includes(filter.state) &&
  [agent, ""].includes(filter.agent) &&
  `${question} ${id}`.toLowerCase().includes(filter.words.trim().toLowerCase());

const row = ({ task_id: id, question, agent, state, created_at: at, usage, hop }) =>
  el("tr", { key: id },
    el("td.question", el("a", { href: link("tasks", id) }, question.slice(0, 200) || "Untitled")),
    el("td", stateBadge(state)),
    el("td", agent),
    el("td.soft", el("time", { datetime: at, title: moment(at) }, ago(at))),
    el("td.numeric.extra", state === "working" ? "…" : duration(hop.seconds)),
    el("td.numeric.extra", number(tokens(usage))),
    el("td.numeric.extra", cost(usage)));

const table = (tasks) =>
  el(".card.data",
    el("table.grid.task-list", { "aria-label": "Tasks" },
      el("thead", el("tr",
        ["Question", "State", "Agent", "Asked"].map((title) => el("th", title)),
        ["Time", "Tokens", "Cost"].map((title) => el("th.numeric.extra", title)))),
      el("tbody", tasks.map(row))));

const TaskList = component([], () => {
  const tasks = usePolling(() => `tasks?limit=${filter.limit}${filter.state && `&state=${filter.state}`}`, 3000);

  function show(all) {
    const found = all.filter(matches);
    const next = all.length === filter.limit && LIMITS.find((limit) => limit > filter.limit);
    if (!all.length && !filter.state) {
      return emptyState("tasks", "No tasks yet",
        el("p", "Each question becomes a task, with its calls, time and cost."),
        el("a.button.primary", { href: link("chat") }, "Ask a question"));
    }
    return [
      found.length
        ? table(found)
        : emptyState("tasks", "No task matches", button("Clear the filters", () => Object.assign(filter, NO_FILTER))),
      all.length === filter.limit &&
        el(".row.soft.small", `Only the latest ${number(all.length)} are loaded.`,
          next && button("Load older tasks", () => (filter.limit = next), { class: "small" })),
    ];
  }

  return () => {
    const agents = new Set([filter.agent, ...(tasks.value ?? []).map((task) => task.agent)].filter(Boolean));
    return el(".page",
      pageHead("Tasks", "All that you have asked, from here, the terminal or the API."),
      el(".filters", { role: "search" },
        el("input", { type: "search", placeholder: "Search by question or id", ...bound("words", "Search") }),
        el("select", bound("state", "State"),
          el("option", { value: "" }, "Any state"), stateNames.map(([value, name]) => el("option", { value }, name))),
        el("select", bound("agent", "Agent"),
          el("option", { value: "" }, "Any agent"), [...agents].sort().map((value) => el("option", { value }, value)))),
      whenLoaded(tasks, "tasks", show));
  };
});

export const TasksPage = component([], () => () =>
  route.id ? h(TaskDetail, { key: route.id, id: route.id }) : h(TaskList));
