// Loads the modules that installed services add to the console, and calls their hooks.
// docs/console.md describes the hooks.

import { ErrorBoundary } from "./parts.js";
import { h, shallowReactive, sleep } from "./ui.js";

const LOAD_TIMEOUT_MS = 3000;

// By service name. Reactive, so that views use an extension that loads after the timeout.
const extensions = shallowReactive(new Map());

async function load({ href, dataset: { service } }) {
  try {
    extensions.set(service, (await import(href)).default);
  } catch (error) {
    console.warn(`The console extension of ${service} did not load.`, error);
  }
}

/** Imports the extensions that the gateway listed in the page. Never rejects, and waits only so long. */
export function loadExtensions() {
  const links = [...document.querySelectorAll("link[data-service]")];
  return Promise.race([Promise.all(links.map(load)), sleep(LOAD_TIMEOUT_MS)]);
}

/** What a service's hook returns, or undefined if it has no such hook or the hook throws. */
export function callHook(service, hook, ...args) {
  try {
    return extensions.get(service)?.[hook]?.(...args);
  } catch (error) {
    console.warn(`The ${hook} hook of ${service} failed.`, error);
    return undefined;
  }
}

/** The view that a service's hook renders, or `otherwise()` if it has no such hook or the view throws. */
export function renderHook(service, hook, args, otherwise = () => null) {
  const extension = extensions.get(service);
  if (!extension?.[hook]) return otherwise();
  return h(ErrorBoundary, { key: `${service} ${hook}`, show: () => extension[hook](...args), otherwise });
}

export const servicesWithHook = (hook) => [...extensions.keys()].filter((service) => extensions.get(service)?.[hook]);
