"""Who may answer a waiting task: its owner a question, and an approver an approval."""

import shlex

from sennit.access.tokens import Signer
from sennit.access.verifier import Verifier
from sennit.store.reader import no_such_task
from sennit.store.records import TaskRecord
from sennit.values import clock
from sennit.values.caller import ANY_ROLE, APPROVER, Caller
from sennit.values.errors import ConflictError, ForbiddenError, InputError
from sennit.values.messages import Envelope
from sennit.values.results import Decision, Request
from sennit.values.settings import Settings


class ReplyRules:
    """Checks a reply against the request that is open, and against who sends it."""

    def __init__(self, name: str, settings: Settings, signer: Signer, verifier: Verifier) -> None:
        self._name = name
        self._local = settings.auth == "local"
        self._self_approval = self._local or settings.self_approval
        self._signer = signer
        self._verifier = verifier

    async def decide(
        self, caller: Caller, record: TaskRecord, text: str, envelope: Envelope
    ) -> tuple[Decision, str | None]:
        """The decision that a reply amounts to, and the voucher that carries it to deeper hops."""
        request = self._open_request(caller, record, envelope)
        if not text:
            raise InputError("The reply is empty. Send the answer as text.")
        decision = Decision(request=request, text=text, by=caller.subject, at=clock.utc_now())
        if request.kind == "question":
            return decision, None
        owner = record.caller.subject
        if record.depth > 0:
            if envelope.voucher is None:
                raise ForbiddenError("This approval is decided where its task came in, not here.")
            return await self._verifier.decision(envelope.voucher, request, owner), envelope.voucher

        if request.role is not None and not self.has_roles_for(caller, request):
            raise ForbiddenError(
                f"This needs an approver who also has the {request.role!r} role. Ask one, or use "
                "a token with both: sennit token NAME --role approver "
                f"--role {shlex.quote(request.role)}"
            )
        require_approver(caller)
        if self.is_own_request(caller, record):
            raise ForbiddenError(
                "No one decides their own request. Ask another approver, or set "
                "SENNIT_SELF_APPROVAL=true."
            )
        last = _last_approval(record)
        if envelope.request_id is None and last and last.by != caller.subject:
            # This reply may be a late one to that request, and must not decide the next unseen.
            raise ConflictError(
                "Someone else decided this task's last request, and it now asks another. Read it "
                "with `sennit approvals`, and send its id as request_id."
            )
        decision.text, decision.reason = request.read(text)
        if decision.text not in request.choices:
            why = request.refused.get(decision.text)
            refusal = "" if why is None else f"{decision.text} is refused. {why}\n"
            raise InputError(f"{refusal}Reply with one of: {', '.join(request.choices)}.")
        if self._name == (front_door := self._verifier.front_door):
            return decision, self._signer.vouch(decision, owner)
        if request.agent != self._name:
            raise ForbiddenError(
                f"Only {front_door} can carry a decision to {request.agent}. Ask through the "
                "gateway."
            )
        return decision, None

    def is_own_request(self, caller: Caller, record: TaskRecord) -> bool:
        return caller.subject == record.caller.subject and not self._self_approval

    def has_roles_for(self, caller: Caller, request: Request | None) -> bool:
        """Whether the caller is an approver, and has the role that this request names, if any."""
        if request is None or APPROVER not in caller.roles:
            return False
        return request.role in (None, *caller.roles) or (self._local and ANY_ROLE in caller.roles)

    def _open_request(self, caller: Caller, record: TaskRecord, envelope: Envelope) -> Request:
        owner = record.caller.subject == caller.subject
        if not owner and not (APPROVER in caller.roles and record.awaits_approver):
            # An approver who lost a race may know that, if the request was theirs to see.
            last = _last_approval(record)
            if last and record.depth == 0 and self.has_roles_for(caller, last.request):
                raise ConflictError("That request has already been decided.")
            raise no_such_task(record.id)
        if record.request is None or envelope.request_id not in (None, record.request.id):
            raise already_answered(record)
        # Only for the owner: the error would let an approver guess the context's name.
        if owner and envelope.context_id not in (None, record.context_id):
            raise InputError("The reply names another context than its task's. Leave it out.")
        return record.request


def require_approver(caller: Caller) -> None:
    if APPROVER not in caller.roles:
        raise ForbiddenError(
            "This needs a token with the approver role: sennit token NAME --role approver"
        )


def already_answered(record: TaskRecord) -> ConflictError:
    if record.request:
        return ConflictError("That request was already answered, and the task now asks another.")
    return ConflictError("The task is not waiting for a reply: it was answered, or it has ended.")


def _last_approval(record: TaskRecord) -> Decision | None:
    return record.approvals[-1].decision if record.approvals else None
