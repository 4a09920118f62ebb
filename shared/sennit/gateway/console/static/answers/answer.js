// A task's answer: the standard views for the shape of its data, or those of its agent's extension.

import { renderHook } from "../extensions.js";
import { ErrorBoundary } from "../parts.js";
import { h } from "../ui.js";
import { fileList } from "./files.js";
import { Markdown } from "./markdown.js";
import { plan } from "./plan.js";
import { tableAnswer } from "./table-answer.js";

/** `turn` is a task's result, plus `answer` (its text) and `notes` (its progress messages). */
export function answerView(turn, isLast = false) {
  const text = () => (turn.answer.trim() ? h(Markdown, { text: turn.answer }) : null);
  const standard = () =>
    h(ErrorBoundary, { show: () => [plan(turn), tableAnswer(turn, isLast) || text()], otherwise: text });
  // An approval's card lists the files itself.
  const files = turn.request?.kind === "approval" ? [] : turn.files;
  return [renderHook(turn.agent, "answer", [turn, standard], standard), fileList(turn.task_id, files)];
}
