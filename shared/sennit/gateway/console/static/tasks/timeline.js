// A task's tree of calls, each as a bar on a shared time axis.

import { cost, count, duration, number, tokens } from "../format.js";
import { badge, stateBadge, toneOf } from "../parts.js";
import { el } from "../ui.js";

export const hopsOf = (hop, depth = 0) => [
  { hop, depth },
  ...hop.calls.toSorted((a, b) => start(a) - start(b)).flatMap((call) => hopsOf(call, depth + 1)),
];

const start = (hop) => spansOf(hop)[0]?.[0] ?? Number.MAX_VALUE;

const spansOf = (hop) =>
  hop.turns.map((turn) => [Date.parse(turn.started_at), turn.ended_at ? Date.parse(turn.ended_at) : Date.now()]);

/** Milliseconds of work before a moment. A wait for a person may last days, so it takes no room. */
const workBefore = (spans, moment) =>
  spans.reduce((sum, [start, end]) => sum + Math.max(0, Math.min(moment, end) - start), 0);

export function timeline(root) {
  const clock = spansOf(root);
  const total = Math.max(workBefore(clock, Infinity), 1);
  const percent = (ms) => `${(100 * ms) / total}%`;
  const waits = clock.slice(1).map(([start], at) => ({ start, seconds: (start - clock[at][1]) / 1000 }));

  function row({ hop, depth }) {
    const bars = spansOf(hop).map((span) => span.map((moment) => workBefore(clock, moment)));
    const drawn = bars.reduce((sum, [from, to]) => sum + to - from, 0) / 1000;
    const seconds = hop.state === "working" ? drawn : hop.seconds || drawn;
    const { usage } = hop;
    const work = [usage.model_calls && count(usage.model_calls, "model call"), hop.tool_calls && count(hop.tool_calls, "tool call")];
    return el("tr",
      el("th", { scope: "row" },
        el(".hop", { class: { child: depth > 0 }, style: { "--depth": depth } },
          el("strong", hop.agent),
          el(".row.soft.small",
            hop.state !== "completed" && stateBadge(hop.state),
            work.filter(Boolean).join(", "),
            hop.retries > 0 && badge(count(hop.retries, "retry", "retries"), "warn"),
            hop.recoveries > 0 && badge(count(hop.recoveries, "recovery", "recoveries"), "warn")))),
      el("td.track", el("div",
        bars.length
          ? el("span.visually-hidden", `Starts at ${duration(bars[0][0] / 1000)}`)
          : el("span.soft.small", "No times reported"),
        bars.map(([from, to]) => el("span.bar", { class: toneOf(hop.state), style: { left: percent(from), width: percent(to - from) } })),
        waits.map(({ start }) => el("span.wait", { style: { left: percent(workBefore(clock, start)) } })))),
      el("td.numeric", seconds ? duration(seconds) : "–"),
      el("td.numeric", { title: `${number(usage.input_tokens)} in, ${number(usage.output_tokens)} out` }, number(tokens(usage))),
      el("td.numeric", cost(usage)));
  }

  return el(".card.data",
    el("table.grid.timeline", { "aria-label": "Calls" },
      el("thead", el("tr",
        el("th", "Agent"),
        el("th.track", el("span.visually-hidden", "Timeline"),
          clock.length > 0 && el(".axis", [0, 0.5, 1].map((share) => el("span", share ? duration((total * share) / 1000) : "0")))),
        ["Time", "Tokens", "Cost"].map((title) => el("th.numeric", title)))),
      el("tbody", hopsOf(root).map(row))),
    waits.length > 0 &&
      el("p.soft.small.legend", `A dashed line is a wait for a person, not to scale: ${waits.map(({ seconds }) => duration(seconds)).join(", then ")}.`));
}
