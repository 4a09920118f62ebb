// The only module that talks to the gateway.

export const ROOT = new URL("..", import.meta.url);

export const credentials = { token: null, refused() {} };

/** `status` is 0 if the gateway gave no answer. */
export class ApiError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }

  get isTransient() {
    // 401 counts, since the refused token is dropped: a retry goes without it, or with a new one.
    return this.status === 0 || this.status === 401 || this.status === 429 || this.status >= 500;
  }
}

const unreachable = () =>
  new ApiError("The gateway does not answer. Check your connection, and that it still runs.", 0);

/** Escapes each value in a path: path`tasks/${id}`. */
export const path = (parts, ...values) =>
  String.raw({ raw: parts }, ...values.map(encodeURIComponent));

export async function send(route, { body, headers, token = credentials.token, ...options } = {}) {
  const response = await fetch(new URL(route, ROOT), {
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    cache: "no-store",
    headers: {
      Accept: "application/json",
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
      ...headers,
    },
    ...options,
  }).catch(() => Promise.reject(unreachable()));
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  const problem = new ApiError(detail ?? `The gateway answered ${response.status}.`, response.status);
  if (problem.status === 401 && token && token === credentials.token) credentials.refused(problem);
  throw problem;
}

/** Keeps a long integer, such as an account number, as a string, since a float would lose digits. */
const parse = (text) =>
  JSON.parse(text, (_, value, read) =>
    typeof value === "number" && /^-?\d{16,}$/.test(read?.source) ? read.source : value);

export const json = async (route, options) =>
  (await send(route, options)).text().then(parse).catch(() => Promise.reject(unreachable()));

/** Starts a turn and closes the stream; the task keeps running. Returns the response's headers. */
export async function startTurn(route, body, key) {
  const headers = { Accept: "text/event-stream", "Idempotency-Key": key };
  const response = await send(route, { body, headers });
  response.body.cancel().catch(() => {});
  return response.headers;
}

export const cancel = (taskId) => json(path`tasks/${taskId}/cancel`, { method: "POST" });

/** Streams a task's events after the id `after`. It uses fetch, since EventSource cannot send a token. */
export async function* events(taskId, after, signal) {
  const headers = { Accept: "text/event-stream", "Last-Event-ID": after };
  const response = await send(path`tasks/${taskId}/events`, { headers, signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const { value, done } = await reader.read().catch(() => Promise.reject(unreachable()));
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    for (const line of lines) if (line.startsWith("data:")) yield parse(line.slice(5));
  }
}
