// What `sennit audit` takes as options. The due date cannot be worked out without them.

import { label } from "../format.js";
import { collapsible } from "../parts.js";
import { el } from "../ui.js";
import { draft } from "./draft.js";

const bound = (name) => ({
  value: draft.data[name] ?? "",
  onInput: (event) => (draft.data[name] = event.target.value),
});

const choice = (title, name, options) =>
  el("label.field", title,
    el("select", bound(name),
      el("option", { value: "" }, "Not given"),
      options.map((option) => el("option", { value: option }, label(option)))));

const date = (title, name) => el("label.field", title, el("input", { type: "date", ...bound(name) }));

export const auditFacts = () =>
  collapsible("Facts for an audit’s due date",
    el(".fields",
      el("label.field", "State", el("input", { placeholder: "TX", ...bound("state") })),
      choice("Sector", "sector", ["private", "public", "state", "local", "federal"]),
      choice("Who is paid", "tier", ["prime", "sub", "lower"]),
      date("Received on", "received"),
      date("Approved on", "approved"),
      date("You were paid on", "owner_paid"),
      date("Audit as of", "as_of")));
