// A deep agent's todos: from its progress while it works, and then from its data.

import { icon } from "../icons.js";
import { spinner } from "../parts.js";
import { el } from "../ui.js";

const STATUSES = { " ": "pending", ">": "in_progress", x: "completed" };
const SCREEN_READER_LABELS = { pending: "To do: ", in_progress: "Under way: ", completed: "Done: " };

export function parsePlan(note) {
  if (!/^Plan \d+: \d+ of \d+ done/.test(note)) return null;
  return [...note.matchAll(/^\[([ >x])\] (.*)$/gm)].map(([, mark, content]) => ({ content, status: STATUSES[mark] }));
}

export const statusMark = (status, working) =>
  el("span.mark", { class: status },
    status === "completed" ? icon("check") : status === "in_progress" && working && spinner(),
    el("span.visually-hidden", SCREEN_READER_LABELS[status]));

export function plan({ data, notes, state }) {
  const working = state === "working";
  const reported = notes.map(parsePlan).findLast(Boolean);
  const todos = working ? (reported ?? data.todos) : (data.todos ?? reported);
  if (!todos?.length) return null;
  const done = todos.filter((todo) => todo.status === "completed").length;
  return el(".card.plan",
    el(".row", el("strong", "Plan"), el("span.soft.small", `${done} of ${todos.length} done`)),
    el("progress", { max: todos.length, value: done, "aria-label": "Steps done" }),
    el("ol", { "aria-label": "Plan" },
      todos.map(({ status, content }) => el("li", { class: status }, statusMark(status, working), el("span", String(content))))));
}
