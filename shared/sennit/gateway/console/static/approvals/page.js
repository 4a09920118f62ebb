import { ago, moment } from "../format.js";
import { emptyState, pageHead, whenLoaded, withCode } from "../parts.js";
import { isApprover, session } from "../session.js";
import { TokenForm } from "../signin.js";
import { component, el, h, inject, reactive, ref } from "../ui.js";
import { ApprovalCard, decisionLine } from "./request.js";

function notAnApprover() {
  const { auth, subject } = session.me;
  const how = auth === "local"
    ? "Open the console by the link that `sennit up` printed, which carries the token. " +
      "Or run `sennit token local --role approver --role any-role` and paste what it prints."
    : `You are signed in as ${subject}, without the approver role. Ask whoever runs this mesh ` +
      "for a token that has it: `sennit token NAME --role approver`.";
  return emptyState("lock", "Deciding needs an approver’s token",
    el("p", withCode(how)), h(TokenForm, { submit: "Use this token" }));
}

export const ApprovalsPage = component([], () => {
  const inbox = inject("inbox");
  const receipts = reactive([]);
  const receiptList = ref();
  inbox.reload();

  function decided(outcome) {
    receipts.unshift(outcome);
    // The focused card is about to be removed. Move the focus, so that it cannot land on the next card's buttons.
    receiptList.value.focus({ preventScroll: true });
  }

  const entry = ({ task_id: taskId, requested_by: by, since, request, files }) =>
    el("li", { key: request.id },
      el("p.soft.small", "Asked by ", el("strong", by), ", ", el("time", { datetime: since, title: moment(since) }, ago(since))),
      h(ApprovalCard, { taskId, request, files, since, mayDecide: true, decided }));

  // The oldest first, so that a new request never moves a button from under the pointer.
  const list = (waiting) =>
    waiting.length
      ? el("ul.inbox", waiting.toReversed().map(entry))
      : emptyState("check", "Nothing waits for you",
          el("p", "When an agent needs a person’s decision, it waits here, across restarts."),
          session.me.auth === "token" && el("p", "Your own requests go to other approvers."));

  return () =>
    el(".page.narrow",
      pageHead("Approvals", "What agents will not do until a person decides."),
      el(".receipts", { ref: receiptList, role: "status", tabindex: -1 }, receipts.slice(0, 3).map(decisionLine)),
      isApprover() ? whenLoaded(inbox, "approvals", list) : notAnApprover());
});
