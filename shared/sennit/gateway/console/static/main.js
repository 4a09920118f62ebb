import { loadExtensions } from "./extensions.js";
import { logo } from "./icons.js";
import { errorNotice, loading } from "./parts.js";
import { readRoute } from "./route.js";
import { identify, session, takeLinkToken } from "./session.js";
import { Shell } from "./shell.js";
import { signInPage } from "./signin.js";
import { createApp, el, h, ref } from "./ui.js";

// The pages wait for the extensions, so that a card does not change while someone reads it.
const hasExtensions = ref(false);
loadExtensions().then(() => (hasExtensions.value = true));

function app() {
  if (session.me && hasExtensions.value) return h(Shell, { key: session.me.subject });
  if (session.needsToken) return signInPage();
  return el("main.gate",
    el(".card", logo(), el("h1", "Sennit"), errorNotice(session.error, identify) ?? loading("the console", 2)));
}

addEventListener("hashchange", async () => {
  await takeLinkToken();
  readRoute();
});

createApp({ render: app }).mount("#app");
await takeLinkToken();
readRoute();
await identify();
