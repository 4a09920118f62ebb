import { json } from "./api.js";
import { onUnmounted, shallowReactive, watch } from "./ui.js";

/** Calls `work` at an interval, while the component is mounted and its tab is visible. */
export function useInterval(work, everyMs) {
  const ifVisible = () => document.hidden || work();
  const timer = setInterval(ifVisible, everyMs);
  document.addEventListener("visibilitychange", ifVisible);
  onUnmounted(() => {
    clearInterval(timer);
    document.removeEventListener("visibilitychange", ifVisible);
  });
}

/** Polls a route for JSON. After an `error`, `value` keeps the last response. A null route gives a null value. */
export function usePolling(routeOf, everyMs, isFinal = () => false) {
  let latest = 0;
  let loading = false;
  const polled = shallowReactive({
    value: null,
    error: null,
    async reload() {
      const [attempt, route] = [++latest, routeOf()];
      loading = true;
      const outcome = await Promise.resolve(route && json(route)).then(
        (value) => ({ value, error: null }),
        (error) => ({ error }),
      );
      if (attempt !== latest) return;
      loading = false;
      Object.assign(polled, outcome);
    },
  });
  watch(routeOf, polled.reload, { immediate: true });
  const isSettled = () => (polled.error ? polled.error.status === 404 && !polled.value : polled.value && isFinal(polled.value));
  useInterval(() => loading || isSettled() || polled.reload(), everyMs);
  return polled;
}
