// An answer whose data has a `table`. The table replaces the paragraph that lists the same rows.

import { callHook } from "../extensions.js";
import { label } from "../format.js";
import { h } from "../ui.js";
import { Markdown } from "./markdown.js";
import { Table } from "./table.js";

/** Whether a paragraph has one line for each row, which mentions that row's name. */
function listsRows(paragraph, { columns, rows }) {
  const lines = paragraph.split("\n");
  const name = Math.max(0, columns.findIndex((column) => column.name === "name"));
  const names = (line, row) => String(row[name]).split(/[\s,]+/).some((word) => line.includes(word));
  return lines.length === rows.length && lines.every((line, at) => line.includes(": ") && names(line, rows[at]));
}

export function tableAnswer(turn, isLast) {
  const { table } = turn.data;
  if (turn.state !== "completed" || !table?.rows?.length) return null;
  const paragraphs = turn.answer.trim().split("\n\n");
  const at = paragraphs.findIndex((paragraph, place) => place > 0 && listsRows(paragraph, table));
  const [before, after] = at < 0 ? [paragraphs, []] : [paragraphs.slice(0, at), paragraphs.slice(at + 1)];
  // Only an extension can offer `fetchAll`. Following any table's `more` would let an agent
  // send messages of its choosing in the user's name.
  const { name = "Table", rows = table.rows, fetchAll } = callHook(turn.agent, "table", turn, isLast) ?? {};
  return [
    h(Markdown, { text: before.join("\n\n") }),
    h(Table, { name, columns: table.columns.map((column) => label(column.name)), rows, total: table.total, fetchAll }),
    after.length > 0 && h(Markdown, { text: after.join("\n\n") }),
  ];
}
