/** Downloads `content` as application/octet-stream, so that no browser opens a model's file as a page of this origin. */
export function save(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name.split("/").at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// Some spreadsheets also start a new cell after a semicolon, a tab or a line's end.
const FORMULA = /(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g;

const cell = (value) =>
  typeof value === "number"
    ? value
    : `"${String(value ?? "").replace(FORMULA, "$1'").replaceAll('"', '""')}"`;

/** Starts with a byte order mark, which Excel needs to read UTF-8. */
export const csv = (rows) => `\ufeff${rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("")}`;
