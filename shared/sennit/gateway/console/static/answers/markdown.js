// The one place where the console sets HTML: what POST /markdown has sanitised.

import { json } from "../api.js";
import { component, el, h, onUnmounted, ref, sleep, watch } from "../ui.js";

const PAUSE_MS = 100;
const RETRY_MS = 1500;

export const Markdown = component(["text"], (props) => {
  const html = ref(null);
  let [busy, unmounted] = [false, false];

  // One request at a time, for the latest text, however fast the words come.
  async function render() {
    if (busy) return;
    busy = true;
    for (let shown = null; shown !== props.text && !unmounted; ) {
      const [{ text }, began] = [props, performance.now()];
      try {
        html.value = (await json("markdown", { body: { text: text.toWellFormed() } })).html;
        shown = text;
        // The slower the last request was, the longer the pause before the next.
        await sleep(Math.min(Math.max(PAUSE_MS, 4 * (performance.now() - began)), RETRY_MS));
      } catch (error) {
        if (!error.isTransient) [html.value, shown] = [null, text];
        await sleep(RETRY_MS);
      }
    }
    busy = false;
  }

  watch(() => props.text, render, { immediate: true });
  onUnmounted(() => (unmounted = true));
  return () =>
    html.value === null
      ? el(".prose.raw", { key: "raw" }, props.text)
      : h("div", { key: "html", class: "prose", innerHTML: html.value });
});
