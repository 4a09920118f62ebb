import { path, send } from "../api.js";
import { icon, iconButton } from "../icons.js";
import { button, errorNotice, whenLoaded } from "../parts.js";
import { go, link, route } from "../route.js";
import { component, el, inject, useAction } from "../ui.js";
import { draft } from "./draft.js";

export const History = component(["length", "more"], (props) => {
  const history = inject("history");
  const erasing = useAction();
  const isOpen = (id) => route.page === "chat" && route.id === id;

  function erase(id, title) {
    if (!confirm(`Erase “${title}” and its tasks, at every agent? This cannot be undone.`)) return;
    erasing.run(async () => {
      await send(path`contexts/${id}`, { method: "DELETE" });
      if (isOpen(id)) go("chat");
      await history.reload();
    });
  }

  function entry({ context_id: id, title }) {
    title ||= "Untitled";
    return el("li", { key: id },
      el("a", { href: link("chat", id), title, "aria-current": isOpen(id) ? "true" : null }, title),
      iconButton("trash", `Erase ${title}`, { onClick: () => erase(id, title) }));
  }

  const list = (found) => [
    found.length ? el("ul", found.map(entry)) : el("p.soft.small", "Your conversations will be kept here."),
    found.length === props.length && props.length < 1000 && button("Show older", props.more, { class: "small" }),
  ];

  return () =>
    el("nav.history", { "aria-label": "Conversations" },
      el("a.button", { href: link("chat"), onClick: () => (draft.agent = "") }, icon("plus"), "New chat"),
      el("p.eyebrow", "Conversations"),
      errorNotice(erasing.error),
      // No error details here: if the gateway is down, the main page already says so.
      el(".entries", history.error && !history.value
        ? el("p.soft.small", "They could not be loaded.")
        : whenLoaded({ value: history.value }, "conversations", list)));
});
