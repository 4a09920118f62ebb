// The signed-in user. The token is never a cookie, so no other page can make the browser send it.

import { ApiError, ROOT, credentials, json } from "./api.js";
import { reactive } from "./ui.js";

const KEY = `sennit.token:${ROOT.pathname}`;

export const session = reactive({ me: null, needsToken: false, refusal: null, error: null });

export const isApprover = () => session.me?.roles.includes("approver") ?? false;

export async function signIn(pasted, remember = false) {
  const token = pasted.trim().replace(/^.*#token=|^Bearer\s+/i, "");
  if (!/^[!-~]+$/.test(token)) {
    throw new ApiError("That is not a token. A token is one long word, without spaces.", 401);
  }
  const me = await json("me", { token });
  forgetToken();
  (remember ? localStorage : sessionStorage).setItem(KEY, token);
  credentials.token = token;
  Object.assign(session, { me, needsToken: false, refusal: null, error: null });
}

export function signOut() {
  forgetToken();
  location.replace(location.pathname);
}

export async function identify() {
  credentials.token = sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);
  try {
    Object.assign(session, { me: await json("me"), needsToken: false, error: null });
  } catch (error) {
    if (error.status === 401 || (error.status === 403 && credentials.token)) {
      Object.assign(session, { me: null, needsToken: true, error: null });
      if (error.status === 403) session.refusal = error;
    } else {
      session.error = error;
    }
  }
}

/** Takes the token from the link that `sennit up` prints, and removes it from the address. */
export async function takeLinkToken() {
  const [, token] = location.hash.match(/^#token=(.*)/) ?? [];
  if (!token) return;
  history.replaceState(null, "", location.pathname);
  try {
    // This succeeds only in local mode. In token mode, a link must not sign the user in as whoever sent it.
    await json("me", { token: null });
    await signIn(token).catch((error) => (session.refusal = error));
  } catch {
    // Token mode, or the gateway is down. `identify` runs next and handles both.
  }
}

credentials.refused = (problem) => {
  forgetToken();
  session.refusal = problem;
  identify();
};

function forgetToken() {
  credentials.token = null;
  for (const storage of [sessionStorage, localStorage]) storage.removeItem(KEY);
}
