// Vue without its template compiler, which needs eval. Views are render functions.

export const {
  computed, createApp, h, inject, nextTick, onErrorCaptured, onMounted, onUnmounted, provide,
  reactive, ref, shallowReactive, watch,
} = globalThis.Vue;

/** el("a.button.small", { href }, "Text"). Strings become text nodes, never markup. */
export function el(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const hasProps = rest[0]?.constructor === Object && !globalThis.Vue.isVNode(rest[0]);
  const props = hasProps ? rest.shift() : {};
  const children = rest.map((child) => (child === "" ? null : child));
  return h(tag || "div", { ...props, class: [...classes, props.class] }, children);
}

export const component = (props, setup) => ({ props, setup });

/** Tracks a user's action: ignores a second `run` while one is busy, and keeps the last error. */
export function useAction() {
  const action = reactive({
    busy: false,
    error: null,
    async run(work) {
      if (action.busy) return;
      Object.assign(action, { busy: true, error: null });
      try {
        await work();
      } catch (error) {
        action.error = error;
      } finally {
        action.busy = false;
      }
    },
  });
  return action;
}

// crypto.randomUUID is missing where a page is served without TLS.
export const randomId = () =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
