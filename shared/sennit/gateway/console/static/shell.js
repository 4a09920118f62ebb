// The frame around every page, and the lists that several pages read.

import { AgentsPage } from "./agents/page.js";
import { ApprovalsPage } from "./approvals/page.js";
import { History } from "./chat/history.js";
import { ChatPage } from "./chat/page.js";
import { icon, iconButton, logo } from "./icons.js";
import { usePolling } from "./polling.js";
import { emptyState } from "./parts.js";
import { link, route } from "./route.js";
import { isApprover, session, signOut } from "./session.js";
import { TasksPage } from "./tasks/page.js";
import { themeButton } from "./theme.js";
import { component, el, h, provide, ref, watch } from "./ui.js";

const PAGES = new Map([
  ["chat", { title: "Chat", view: ChatPage }],
  ["agents", { title: "Agents", view: AgentsPage }],
  ["tasks", { title: "Tasks", view: TasksPage }],
  ["approvals", { title: "Approvals", view: ApprovalsPage }],
]);

export const Shell = component([], () => {
  const inbox = usePolling(() => (isApprover() ? "approvals?limit=1000" : null), 4000);
  provide("inbox", inbox);
  provide("agents", usePolling(() => "agents", 10000));
  const [main, drawer, historyLength] = [ref(), ref(), ref(50)];
  provide("history", usePolling(() => `contexts?limit=${historyLength.value}`, 15000));

  const waiting = () => inbox.value?.length ?? 0;
  watch(
    () => `${waiting() ? `(${waiting()}) ` : ""}${PAGES.get(route.page)?.title ?? "Not found"} · Sennit`,
    (title) => (document.title = title),
    { immediate: true },
  );
  // Move the focus to the new content, as a page load would. The chat focuses its text box itself.
  watch(() => route.page, () => route.page === "chat" || main.value.focus(), { flush: "post" });

  const tab = ([name, { title }]) =>
    el("a", { href: link(name), "aria-current": route.page === name ? "page" : null },
      icon(name),
      el("span", title),
      name === "approvals" && waiting() > 0 && el("span.count", String(waiting())));

  const history = () =>
    h(History, { length: historyLength.value, more: () => (historyLength.value = 1000) });

  function account() {
    const { subject, roles, auth } = session.me;
    return el(".account",
      el(".who", el("strong", subject), el("span.soft", roles.join(", ") || `${auth} mode`)),
      iconButton("clock", "Conversations", { class: "on-phone", onClick: () => drawer.value.showModal() }),
      themeButton(),
      (auth === "token" || roles.length > 0) && iconButton("signOut", "Sign out", { onClick: signOut }));
  }

  const closeIfDone = (event) =>
    (event.target === drawer.value || event.target.closest("a")) && drawer.value.close();

  return () =>
    el(".shell",
      el("header.side",
        el("button.button.skip", { onClick: () => main.value.focus() }, "Skip to the content"),
        el("a.brand", { href: link("chat") }, logo(), "Sennit"),
        el("nav.tabs", { "aria-label": "Pages" }, [...PAGES].map(tab)),
        history(),
        account()),
      el("dialog.drawer", { ref: drawer, "aria-label": "Conversations", onClick: closeIfDone },
        el("div", iconButton("close", "Close", { onClick: () => drawer.value.close() }), history())),
      el("main", { ref: main, tabindex: -1 },
        PAGES.has(route.page)
          ? h(PAGES.get(route.page).view)
          : emptyState("alert", "There is no such page", el("a", { href: link("chat") }, "Go to the chat"))));
});
