// An answer whose data has a `table`, as every staffing answer does.

import { json } from "../api.js";
import { label } from "../format.js";
import { h } from "../ui.js";
import { Markdown } from "./markdown.js";
import { Table } from "./table.js";

const LISTS = ["skills", "has", "lacks", "weaker", "holders"];

/** A task that only fetched more of a table, and so is no part of the talk. */
export const isOnlyRows = ({ question, data }) => /^Rows from \d+$/.test(question) && "table" in data;

const rowsOf = ({ columns, rows }) =>
  rows.map((row) => row.map((cell, at) => (cell && LISTS.includes(columns[at].name) ? cell.split("; ") : cell)));

/** The agent gives more rows of the conversation's last search, so this suits only the last answer. */
async function allRows({ agent, context_id, data }) {
  const rows = rowsOf(data.table);
  for (let question = data.table.offset ? "Rows from 1" : data.table.more; question; ) {
    const result = await json("inquire", { body: { question, agent, context_id } });
    const { table } = result.data;
    if (table?.total !== data.table.total || JSON.stringify(table.columns) !== JSON.stringify(data.table.columns)) {
      throw new Error(result.error?.message ?? "The list has changed since this answer. Ask again.");
    }
    rows.splice(table.offset, Infinity, ...rowsOf(table));
    question = table.rows.length && table.more;
  }
  return rows;
}

/** Whether a paragraph says, line by line, what the rows do. */
function repeats(paragraph, { columns, rows }) {
  const lines = paragraph.split("\n");
  const name = Math.max(0, columns.findIndex((column) => column.name === "name"));
  const names = (line, row) => String(row[name]).split(/[\s,]+/).some((word) => line.includes(word));
  return lines.length === rows.length && lines.every((line, at) => line.includes(": ") && names(line, rows[at]));
}

export function tableAnswer(turn, isLast) {
  const { table } = turn.data;
  if (turn.state !== "completed" || !table?.rows?.length) return null;
  const paragraphs = turn.answer.trim().split("\n\n");
  const at = paragraphs.findIndex((paragraph, place) => place > 0 && repeats(paragraph, table));
  const [before, after] = at < 0 ? [paragraphs, []] : [paragraphs.slice(0, at), paragraphs.slice(at + 1)];
  return [
    h(Markdown, { text: before.join("\n\n") }),
    h(Table, {
      name: turn.data.employees ? "People" : turn.data.skills ? "Skills" : "Table",
      columns: table.columns.map((column) => label(column.name)),
      rows: rowsOf(table),
      total: table.total,
      fetchAll: isLast && turn.agent === "employee-agent" ? () => allRows(turn) : null,
    }),
    after.length > 0 && h(Markdown, { text: after.join("\n\n") }),
  ];
}
