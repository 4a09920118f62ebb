import { count, number } from "../format.js";
import { icon } from "../icons.js";
import { button, errorNotice } from "../parts.js";
import { component, computed, el, shallowReactive, useAction } from "../ui.js";
import { csv, save } from "./save.js";

const FIRST_ROWS = 12;
const MORE_ROWS = 200;
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

const isBlank = (value) => value === null || value === undefined || value === "";
const plain = (value) => (Array.isArray(value) ? value.join("; ") : value);

/** Blanks come last in either direction. */
function compare(a, b, direction) {
  if (isBlank(a) || isBlank(b)) return isBlank(a) - isBlank(b);
  return direction * (typeof a === "number" && typeof b === "number" ? a - b : collator.compare(a, b));
}

const shown = (value) =>
  Array.isArray(value) ? el("span.tags", value.map((each) => el("span.tag", String(each)))) : String(value ?? "");

/** A sortable table whose cells are text, numbers or lists. If `rows` are fewer than `total`, `fetchAll` may get them all. */
export const Table = component(["name", "columns", "rows", "total", "fetchAll"], (props) => {
  const view = shallowReactive({ column: null, direction: 1, length: FIRST_ROWS, all: null });
  const fetching = useAction();
  const rows = computed(() => {
    const { column, direction, all } = view;
    const order = (a, b) => (column === null ? 0 : compare(plain(a[column]), plain(b[column]), direction));
    return (all ?? props.rows).toSorted(order);
  });
  const hasMoreRows = () => props.total > rows.value.length;
  const isIncomplete = () => hasMoreRows() && !props.fetchAll;

  /** Fetches the remaining rows first, since sorting or exporting only some would mislead. */
  const withEveryRow = (work) => () =>
    fetching.run(async () => {
      if (hasMoreRows() && props.fetchAll) view.all = await props.fetchAll();
      work();
    });

  const exportCsv = withEveryRow(() =>
    save(`${props.name.toLowerCase()}.csv`, csv([props.columns, ...rows.value.map((row) => row.map(plain))])));

  function heading(title, at, numeric) {
    const isSorted = view.column === at;
    const onClick = withEveryRow(() => Object.assign(view, { column: at, direction: isSorted ? -view.direction : 1 }));
    const order = view.direction > 0 ? "ascending" : "descending";
    return el("th", { scope: "col", class: { numeric }, "aria-sort": isSorted ? order : null },
      el("button", { onClick }, title, icon(isSorted && view.direction < 0 ? "down" : "up")));
  }

  return () => {
    const numeric = props.columns.map((_, at) => props.rows.every((row) => isBlank(row[at]) || typeof row[at] === "number"));
    const length = hasMoreRows() && props.fetchAll ? props.total : rows.value.length;
    const left = length - view.length;
    return el(".card.data", { class: props.columns.length > 4 ? "broad" : "slim" },
      el(".row",
        el("strong", props.name),
        el("span.soft.small", count(length, "row"), isIncomplete() && ` of ${number(props.total)}`),
        button([icon("download"), isIncomplete() ? "Export these rows" : "Export CSV"], exportCsv,
          { class: "small", "aria-busy": fetching.busy })),
      errorNotice(fetching.error),
      el(".scroll-x", { tabindex: 0 },
        el("table.grid", { "aria-label": props.name },
          el("thead", el("tr", props.columns.map((title, at) => heading(title, at, numeric[at])))),
          el("tbody", rows.value.slice(0, view.length).map((row) =>
            el("tr", row.map((value, at) => el("td", { class: { numeric: numeric[at] } }, shown(value)))))))),
      left > 0 &&
        button(`Show ${number(Math.min(left, MORE_ROWS))} more`, withEveryRow(() => (view.length += MORE_ROWS)), { class: "plain wide" }));
  };
});
