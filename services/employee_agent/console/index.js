// employee-agent in the console: its tables' titles, list cells and further rows.

import { json } from "../../toolkit.js";

// The columns whose cells are lists, which the table joins with "; ".
const LIST_COLUMNS = ["skills", "has", "lacks", "weaker", "holders"];

const rowsOf = ({ columns, rows }) =>
  rows.map((row) => row.map((cell, at) => (cell && LIST_COLUMNS.includes(columns[at].name) ? cell.split("; ") : cell)));

/** Gets the whole list, by sending the agent each page's `more` message. */
async function fetchAllRows({ agent, context_id, data }) {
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

export default {
  table: (turn, isLast) => ({
    name: turn.data.employees ? "People" : turn.data.skills ? "Skills" : "Table",
    rows: rowsOf(turn.data.table),
    // The agent pages through the conversation's last search only.
    fetchAll: isLast ? () => fetchAllRows(turn) : null,
  }),

  // The tasks that `fetchAllRows` starts.
  isHidden: ({ question, data }) => /^Rows from \d+$/.test(question) && "table" in data,
};
