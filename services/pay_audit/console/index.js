// pay-audit in the console: the decision card, and the fields for the due date.

import { el } from "../../toolkit.js";
import { ACTIONS, auditCard, auditTitle } from "./card.js";
import { dueDateFields } from "./fields.js";

const isCard = (data) => data?.version === 1;

export default {
  answer: (turn, standard) =>
    turn.state === "completed" && isCard(turn.data)
      ? el("section.card.approval", auditCard(turn.data, turn.created_at))
      : standard(),

  approval({ tool, arguments: card }) {
    if (tool !== "decide_pay_application" || !isCard(card)) return null;
    return {
      title: auditTitle(card),
      body: (since) => auditCard(card, since),
      choices: ACTIONS,
      advised: card.recommended_action,
      whyLocked: () => el("ul", card.locks.map((lock) => el("li", lock))),
    };
  },

  fields: dueDateFields,

  mayReceive: ({ files }) => files.length > 0,
};
