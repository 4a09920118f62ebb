import { logo } from "./icons.js";
import { errorNotice, loading } from "./parts.js";
import { readRoute } from "./route.js";
import { identify, session, takeLinkToken } from "./session.js";
import { Shell } from "./shell.js";
import { signInPage } from "./signin.js";
import { createApp, el, h } from "./ui.js";

function app() {
  if (session.me) return h(Shell, { key: session.me.subject });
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
