// Picks the views for a task's answer, by who gave it and by the shape of its data.

import { auditCard, isAuditCard } from "../approvals/audit.js";
import { ErrorBoundary } from "../parts.js";
import { h } from "../ui.js";
import { fileList } from "./files.js";
import { Markdown } from "./markdown.js";
import { plan } from "./plan.js";
import { Stages } from "./stages.js";
import { tableAnswer } from "./table-answer.js";

/** Takes a result with its `answer`, and the `notes` of its progress. */
export function answerView(turn, isLast = false) {
  const text = () => (turn.answer.trim() ? h(Markdown, { text: turn.answer }) : null);
  function rich() {
    if (turn.state === "completed" && isAuditCard(turn.agent, turn.data)) return auditCard(turn.data, turn.created_at, { alone: true });
    return [
      turn.agent === "travel-writer" && h(Stages, { turn }),
      plan(turn),
      tableAnswer(turn, isLast) || text(),
    ];
  }
  // An approval's card lists the files itself.
  const files = turn.request?.kind === "approval" ? [] : turn.files;
  return [h(ErrorBoundary, { show: rich, otherwise: text }), fileList(turn.task_id, files)];
}
