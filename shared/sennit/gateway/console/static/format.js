export const number = (value) => value.toLocaleString("en-US");

export const count = (n, one, many = `${one}s`) => `${number(n)} ${n === 1 ? one : many}`;

export const tokens = (usage) => usage.input_tokens + usage.output_tokens;

export function cost({ cost_usd: usd }) {
  if (usd === null) return "unpriced";
  if (usd > 0 && usd < 0.0001) return "<$0.0001";
  return `$${usd.toFixed(usd > 0 && usd < 1 ? 4 : 2)}`;
}

export function duration(seconds) {
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 60) return `${seconds.toFixed(1)} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${Math.floor(seconds % 60)} s`;
  if (seconds < 172800) return `${(seconds / 3600).toFixed(1)} h`;
  return `${Math.round(seconds / 86400)} days`;
}

export function size(bytes) {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 2 ** 20 ? `${Math.round(bytes / 1024)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

export function ago(time) {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 1440) return `${Math.floor(minutes / 60)} h ago`;
  return new Date(time).toLocaleDateString("en-US", { dateStyle: "medium" });
}

export const moment = (time) =>
  new Date(time).toLocaleString("en-US", { dateStyle: "medium", timeStyle: "short" });

/** "next_offset" as "Next offset". */
export const label = (name) =>
  name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());

/** A result's text without the pending request or error message at its end, which are shown separately. */
export function answerOf({ text, request, error }) {
  const ending = request?.text ?? error?.message;
  return ending && text.endsWith(ending) ? text.slice(0, -ending.length).trimEnd() : text;
}
