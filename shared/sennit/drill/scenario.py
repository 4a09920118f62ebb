"""What happens to each of the drill's orders: its steps, and what the model says in them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

DESK = "order-desk"
WAREHOUSE = "warehouse"


@dataclass(frozen=True)
class Step:
    """A model call or tool call that every order goes through."""

    name: str
    service: str
    stage: int
    # A model call says this, and then calls these tools. A tool call says nothing.
    says: str = ""
    calls: Sequence[str] = ()
    # The last stage of the peer's work that this step waits for.
    lasts_until: int = 0

    def needs_result_of(self, other: "Step") -> bool:
        return self.stage > max(other.stage, other.lasts_until)


STEPS = {
    step.name: step
    for step in (
        Step("greet", DESK, 1, "Thank you, I will check your credit.", ["check_credit"]),
        Step("check_credit", DESK, 2),
        Step("hand_over", DESK, 3, "Your credit is good, so it goes ahead.", ["ask_warehouse"]),
        Step("ask_warehouse", DESK, 4, lasts_until=9),
        Step("plan", WAREHOUSE, 5, "We need stock and a van.", ["reserve_stock", "book_van"]),
        Step("reserve_stock", WAREHOUSE, 6),
        Step("book_van", WAREHOUSE, 6),
        Step("load", WAREHOUSE, 7, "Both are ready, so we load the parcel.", ["ship"]),
        Step("ship", WAREHOUSE, 8),
        Step("confirm", WAREHOUSE, 9, "The parcel has left, and should arrive by Friday noon."),
        Step("close", DESK, 10, "All is done, and you will be charged exactly once."),
    )
}

_MARKER = re.compile(r"\[(order-\d+):(\w+)\]")


def marker(order: str, step: str) -> str:
    """Part of every step's result, by which the step is recognised in a store."""
    return f"[{order}:{step}]"


def markers_in(text: str) -> set[tuple[str, str]]:
    return set(_MARKER.findall(text))


def model_text(order: str, step: Step, generation: int) -> str:
    """What the model says. As with a real one, it differs if the call is repeated after a kill."""
    return f"{marker(order, step.name)} Take {generation}: {step.says}\n"


def next_model_call(service: str, order: str, tool_results: Sequence[str]) -> Step:
    """Raises unless the results are exactly those of the tools called so far, in order."""
    due: list[str] = []
    for step in STEPS.values():
        if step.service == service and step.says:
            if due == list(tool_results):
                return step
            due += [marker(order, tool) for tool in step.calls]
    raise ValueError(f"{service} sent wrong tool results for {order}: {list(tool_results)}")
