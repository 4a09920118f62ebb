"""Whether a handler's error fails its task, or leaves it for code that can resume it."""

from sennit.errors import BrokenError, ModelError, SennitError, UnavailableError
from sennit.tasks.turn import Turn

# What a slip in the code raises, and a handler does not raise on purpose.
_SLIPS = (NameError, AttributeError, TypeError, ImportError, SyntaxError)
# What a wrong setting or an absent server raises. Any other SennitError is the handler's verdict.
_SETUP = (BrokenError, ModelError, UnavailableError)


def must_hold(turn: Turn, error: BaseException) -> bool:
    record = turn.record
    if error in turn.step_errors or error is turn.stopped.result():
        return False
    if isinstance(error, _SLIPS) and record.approvals:
        return True
    if isinstance(error, BrokenError) and (record.replies or record.hop.recoveries):
        return True
    # An earlier run got past this point, so it is not the task that is at fault.
    deliberate = isinstance(error, SennitError) and not isinstance(error, _SETUP)
    return not deliberate and turn.replay.is_behind
