// The current page is in the URL's fragment, as #/tasks/ID, so it cannot clash with an API path.

import { reactive } from "./ui.js";

export const route = reactive({ page: "chat", id: null });

export const link = (page, id) => `#/${page}${id ? `/${encodeURIComponent(id)}` : ""}`;

export function readRoute() {
  const [, page = "chat", id] = location.hash.match(/^#\/([a-z]+)(?:\/(.+))?/) ?? [];
  Object.assign(route, { page, id: id ? new URLSearchParams(`id=${id}`).get("id") : null });
}

export function go(page, id) {
  location.hash = link(page, id);
  readRoute();
}
