"""What happens to each of the drill's orders: its steps, and what the model says in them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

DESK = "order-desk"
WAREHOUSE = "warehouse"
PACKING = "packing-graph"
BILLING = "billing-swarm"
AGENTS = (DESK, WAREHOUSE, PACKING, BILLING)
# The swarm's own tool, and the start of what it returns.
HANDOFF = "handoff_to_agent"
_HANDED_OFF = "Handing off to cashier: "

_SERVICE_OF_NODE = {
    **dict.fromkeys(("picker", "wrapper", "labeller", "sealer"), PACKING),
    **dict.fromkeys(("clerk", "cashier"), BILLING),
}
# The model calls whose text Strands gives to a node as its input.
INPUTS = {
    "wrapper": ["pick"],
    "labeller": ["pick"],
    "sealer": ["wrapped", "labelled"],
    "cashier": ["refer"],
}


@dataclass(frozen=True)
class Step:
    """A model call or tool call that every order goes through."""

    name: str
    # The service, or the node of a graph or swarm, that takes this step.
    agent: str
    stage: int
    # A model call says this, and then calls these tools. A tool call says nothing.
    says: str = ""
    calls: Sequence[str] = ()
    # The last stage of the peers' work that this step waits for.
    lasts_until: int = 0

    @property
    def service(self) -> str:
        return _SERVICE_OF_NODE.get(self.agent, self.agent)

    def needs_result_of(self, other: "Step") -> bool:
        on_two_peers = len({self.service, other.service} - {DESK}) == 2
        on_two_branches = {self.agent, other.agent} == {"wrapper", "labeller"}
        is_later = self.stage > max(other.stage, other.lasts_until)
        return is_later and not (on_two_peers or on_two_branches)


STEPS = {
    step.name: step
    for step in (
        Step("greet", DESK, 1, "Thank you, I will check your credit.", ["check_credit"]),
        Step("check_credit", DESK, 2),
        Step("hand_over", DESK, 3, "Your credit is good, so it goes ahead.", ["fulfil"]),
        Step("fulfil", DESK, 4, lasts_until=11),
        Step("pick", "picker", 5, "The goods are here."),
        Step("choose_paper", "wrapper", 6, "They need paper.", ["wrap"]),
        Step("wrap", "wrapper", 7),
        Step("wrapped", "wrapper", 8, "They are wrapped."),
        Step("address", "labeller", 6, "They need a label.", ["print_label"]),
        Step("print_label", "labeller", 7),
        Step("labelled", "labeller", 8, "The label is printed."),
        Step("inspect", "sealer", 9, "Both are done.", ["seal"]),
        Step("seal", "sealer", 10),
        Step("packed", "sealer", 11, "The box was sealed."),
        Step("price", "clerk", 5, "This needs an invoice.", ["write_invoice"]),
        Step("write_invoice", "clerk", 6),
        Step("refer", "clerk", 7, "Please collect the payment.", [HANDOFF]),
        Step("sign_off", "clerk", 8, "The cashier has it now."),
        Step("collect", "cashier", 9, "I will charge the card.", ["charge"]),
        Step("charge", "cashier", 10),
        Step("paid", "cashier", 11, "The invoice is paid in full."),
        Step("plan", WAREHOUSE, 5, "We need stock and a van.", ["reserve_stock", "book_van"]),
        Step("reserve_stock", WAREHOUSE, 6),
        Step("book_van", WAREHOUSE, 6),
        Step("load", WAREHOUSE, 7, "Both are ready, so we load the parcel.", ["ship"]),
        Step("ship", WAREHOUSE, 8),
        Step("confirm", WAREHOUSE, 9, "The parcel has left, and should arrive by Friday noon."),
        Step("close", DESK, 12, "All is done, and you will be charged exactly once."),
    )
}
# The step that an upgrade puts ahead of each agent's others. None of those needs its result.
ADDED = {
    agent: Step(f"audit_{agent.replace('-', '_')}", agent, 0, lasts_until=12) for agent in AGENTS
}
ALL_STEPS = STEPS | {step.name: step for step in ADDED.values()}
# The model calls whose text the client gets. Of a graph or swarm, that is only the last.
ANSWER = ["greet", "hand_over", "plan", "load", "confirm", "packed", "paid", "close"]

_MARKER = re.compile(r"\[(order-\d+):(\w+)\]")


def has_added_step(version: int) -> bool:
    """Upgrades add it and remove it by turns."""
    return version % 2 == 0


def marker(order: str, step: str) -> str:
    """Part of every step's result, by which the step is recognised in a store."""
    return f"[{order}:{step}]"


def markers_in(text: str) -> set[tuple[str, str]]:
    return set(_MARKER.findall(text))


def model_text(order: str, step: Step, process: int) -> str:
    """What the model says. As with a real one, it differs if the call is repeated elsewhere."""
    return f"{marker(order, step.name)} Take {process}: {step.says}\n"


def model_texts_in(prompt: str) -> str:
    """What earlier nodes said, without the words that Strands puts around it."""
    return "".join(re.findall(r"\[order-.*\n?", prompt))


def next_model_call(agent: str, order: str, tool_results: Sequence[str]) -> Step:
    """Raises unless the results are exactly those of the tools called so far, in order."""
    # A handoff's result repeats its message, which is checked as the next agent's input.
    given = [marker(order, HANDOFF) if r.startswith(_HANDED_OFF) else r for r in tool_results]
    due: list[str] = []
    for step in STEPS.values():
        if step.agent == agent and step.says:
            if due == given:
                return step
            due += [marker(order, tool) for tool in step.calls]
    raise ValueError(f"{agent} sent wrong tool results for {order}: {list(tool_results)}")
