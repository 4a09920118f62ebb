import { el } from "./ui.js";

const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const PATHS = {
  agents: `${ring(5.5, 12, 2.5)}${ring(18, 6, 2.5)}${ring(18, 18, 2.5)}M8 11l7.5-4M8 13l7.5 4`,
  alert: `${ring(12, 12, 9)}M12 7.5v5.5M12 16.5v.01`,
  approvals: "M4 13l2.5-8h11l2.5 8v6H4zM4 13h5l1 2.5h4l1-2.5h5",
  attach: "M17 8v8a5 5 0 0 1-10 0V7a3.25 3.25 0 0 1 6.5 0v9a1.5 1.5 0 0 1-3 0V8",
  back: "M19 12H5M11 6l-6 6 6 6",
  chat: "M7 5h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3h-6l-4 3.5V17a3 3 0 0 1-3-3V8a3 3 0 0 1 3-3z",
  check: "M5 12.5l4.5 4.5L19 7.5",
  clock: `${ring(12, 12, 9)}M12 7v5l3 2`,
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  dark: "M20 14.5A8.5 8.5 0 1 1 9.5 4a7 7 0 0 0 10.5 10.5z",
  down: "M12 5v14M6 13l6 6 6-6",
  download: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  file: "M6 3h8l4 4v14H6zM13.5 3v4.5H18",
  light: `${ring(12, 12, 4)}M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5L19 19M5 19l1.5-1.5M17.5 6.5L19 5`,
  lock: "M6 11h12v9H6zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11",
  plus: "M12 5v14M5 12h14",
  retry: "M19.5 12a7.5 7.5 0 1 1-2.5-5.6M18 3v4h-4",
  signOut: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  stop: "M7.5 7.5h9v9h-9z",
  tasks: "M4 6h9M8 12h12M12 18h6",
  tool: "M8 7l-5 5 5 5M16 7l5 5-5 5",
  trash: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  up: "M12 19V5M6 11l6-6 6 6",
};

export const icon = (name) =>
  el("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, el("path", { d: PATHS[name] }));

export const iconButton = (name, label, props) =>
  el("button.icon-button", { type: "button", "aria-label": label, title: label, ...props }, icon(name));

export const logo = () =>
  el("img.logo", { src: new URL("icon.svg", import.meta.url).href, alt: "" });
