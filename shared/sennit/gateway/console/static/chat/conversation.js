// One conversation's tasks. The gateway holds all of it, so a reload loses nothing.

import { cancel, events, json, path, startTurn } from "../api.js";
import { callHook } from "../extensions.js";
import { answerOf } from "../format.js";
import { useInterval } from "../polling.js";
import { onUnmounted, randomId, reactive, sleep } from "../ui.js";

const RECONNECT_MS = 1000;

/** A task's result, plus the fields that are filled in from its events. */
const turnOf = (result) =>
  reactive({
    data: {}, files: [], decisions: [], notes: [], key: randomId(), ...result, answer: answerOf(result),
  });

export function useConversation(id, { isNew, changed }) {
  const leaving = new AbortController();
  const { signal } = leaving;
  const conversation = reactive({ turns: [], loading: !isNew, error: null, load, ask, reply, stop, refresh });
  let unconfirmed = null;

  const tasks = (filter = "") => json(path`tasks?limit=1000&context_id=${id}` + filter);

  async function load() {
    try {
      const results = (await tasks()).filter((result) => !callHook(result.agent, "isHidden", result));
      results.sort((a, b) => Date.parse(a.created_at) - Date.parse(b.created_at));
      Object.assign(conversation, { turns: results.map(turnOf), error: null });
      conversation.turns.forEach(follow);
    } catch (error) {
      conversation.error = error;
    }
    conversation.loading = false;
  }

  async function ask(inquiry) {
    // Load the earlier turns first: a later load would overwrite this turn, and a failed one would hide it.
    await firstLoad;
    if (conversation.error) await load();
    if (conversation.error) throw conversation.error;
    const names = inquiry.files.map((file) => file.name);
    const turn = turnOf({ question: inquiry.question, sent_files: names, state: "working", text: "" });
    // A request that seemed to fail may have arrived, so a resend reuses its idempotency key.
    const body = JSON.stringify(inquiry);
    unconfirmed = unconfirmed?.body === body ? unconfirmed : { body, key: randomId() };
    conversation.turns.push(turn);
    try {
      const headers = await startTurn("inquire", { ...inquiry, context_id: id }, unconfirmed.key);
      turn.task_id = headers.get("X-Task-Id");
    } catch (error) {
      conversation.turns.splice(conversation.turns.indexOf(turn), 1);
      throw error;
    }
    unconfirmed = null;
    changed();
    follow(turn);
  }

  async function reply(turn, text) {
    try {
      await startTurn(path`tasks/${turn.task_id}/reply`, { text, request_id: turn.request.id }, randomId());
    } finally {
      await refresh(turn);
    }
  }

  async function stop(turn) {
    let taskId = turn.task_id;
    // The gateway names a task only once an agent has taken it, and routing may take a while.
    while (!taskId && conversation.turns.includes(turn)) {
      const known = new Set(conversation.turns.map((each) => each.task_id));
      const working = await tasks("&state=working");
      taskId = turn.task_id ?? working.find((each) => !known.has(each.task_id))?.task_id;
      if (!taskId) await sleep(100);
    }
    if (!taskId) return;
    try {
      show(turn, await cancel(taskId));
      changed();
    } catch (error) {
      // 409 means that the task had already ended.
      if (error.status !== 409) throw error;
    }
  }

  async function refresh(turn) {
    const result = await json(path`tasks/${turn.task_id}`).catch(() => null);
    if (result && !turn.following) show(turn, result);
    follow(turn);
  }

  async function follow(turn) {
    if (turn.following || turn.state !== "working") return;
    Object.assign(turn, { following: true, notes: [] });
    const log = { after: 0, text: "", result: null };
    while (!signal.aborted && !log.result) {
      try {
        for await (const event of events(turn.task_id, log.after, signal)) apply(turn, log, event);
      } catch (error) {
        if (!error.isTransient) log.result = { ...turn, text: turn.answer, state: "failed", error };
      }
      turn.disconnected = !log.result;
      if (turn.disconnected) await sleep(RECONNECT_MS);
    }
    turn.following = false;
    if (signal.aborted) return;
    show(turn, log.result);
    changed();
  }

  const firstLoad = isNew || load();
  // Someone else, or another tab, may answer what a task waits for.
  useInterval(() => conversation.turns.filter((turn) => turn.state === "input-required").forEach(refresh), 3000);
  onUnmounted(() => leaving.abort());
  return conversation;
}

const show = (turn, result) => Object.assign(turn, result, { answer: answerOf(result) });

function apply(turn, log, event) {
  // The log also has a result for each earlier wait, so a result counts only if it is the last event.
  Object.assign(log, { after: event.id, result: event.result });
  turn.disconnected = false;
  if (event.type === "agent") turn.agent = event.agent;
  if (event.type === "progress") turn.notes.push(event.text);
  if (event.type === "text") {
    turn.answer = log.text = (event.append === false ? "" : log.text) + event.text;
  }
  if (event.type === "file") {
    const at = turn.files.findIndex((file) => file.name === event.file.name);
    turn.files.splice(at < 0 ? turn.files.length : at, 1, event.file);
  }
}
