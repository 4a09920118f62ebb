"""The quirks of agents that are not Sennit's, above all those of Strands' stock server."""

from a2a.types import a2a_pb2 as pb

from sennit import a2a_codec as codec
from sennit.values.results import digest


class StatusText:
    """By default Strands streams its answer as status messages, where others report progress.

    A piece of a longer text is recognised by the space at its start or end.
    """

    def __init__(self) -> None:
        self._pieces = ""
        self._is_answer = False

    def add(self, said: str) -> str:
        """Add a status message, and return it if it is progress."""
        self._pieces += said
        self._is_answer = self._is_answer or said != said.strip(" ")
        return "" if self._is_answer else progress_in(said)

    def under(self, final: str) -> str:
        """The answer to show. The last artifact repeats the draft, which must not restart it."""
        repeats = not final or _squeezed(self._pieces).endswith(_squeezed(final))
        return self._pieces if self._is_answer and repeats else final


def progress_in(said: str) -> str:
    """A lone word, or text with a space at either end, is most likely a piece of the answer."""
    return said if " " in said and said == said.strip(" ") else ""


def question_id(status: pb.TaskStatus, message_id: str) -> str:
    """It ends in a digest of the status, so that the same wait is recognised after a crash."""
    return digest(message_id)[:16] + _mark(status)


def reply_to(status: pb.TaskStatus, request_id: str, reply: pb.Message) -> pb.Message | None:
    """The reply as the waiting peer takes it. None if the peer has already gone on."""
    if status.state != pb.TASK_STATE_INPUT_REQUIRED or not request_id.endswith(_mark(status)):
        return None
    # Strands refuses plain text while an interrupt is open.
    match codec.data_of(status.message.parts).get("interrupts"):
        case [{"interruptId": str(first)}, *_]:
            response = {"interruptId": first, "response": codec.text_of(reply.parts)}
            reply.ClearField("parts")
            reply.parts.add().data.struct_value.update({"interruptResponse": response})
    return reply


def _mark(status: pb.TaskStatus) -> str:
    return digest(status.message.message_id, codec.text_of(status.message.parts))[:16]


def _squeezed(text: str) -> str:
    return "".join(text.split())
