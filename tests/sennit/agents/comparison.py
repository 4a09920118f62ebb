"""Runs a shape on stock Strands and on Sennit, and checks that they did the same."""

from collections import Counter
from dataclasses import dataclass

from strands.multiagent import Swarm
from strands.multiagent.graph import Graph

from sennit import Service
from sennit.engine.step_keys import is_within
from sennit.testing import Harness

from .ledger import Ledger

QUESTION = "One tea, please"
STEP_POINTS = ("before-step", "before-save", "after-step")


@dataclass(frozen=True)
class StockRun:
    text: str
    # The structured output of the one final agent, if it has any.
    data: dict | None
    effects: Counter
    charges: Counter
    model_calls: Counter


def run_on_stock(shape, folder):
    ledger = Ledger(folder)
    program = shape(ledger)(ledger.new_model())
    finals = final_results(program, program(QUESTION))
    output = finals[0].structured_output if len(finals) == 1 else None
    return StockRun(
        "\n\n".join(str(each).strip() for each in finals),
        output and output.model_dump(mode="json"),
        ledger.effects(),
        ledger.charges(),
        ledger.model_calls(),
    )


def final_results(program, result):
    """The results of the agents whose words are the answer."""
    if isinstance(program, Swarm):
        names = [result.node_history[-1].node_id]
    elif isinstance(program, Graph):
        last_run = {node.node_id: place for place, node in enumerate(result.execution_order)}
        followed = {
            edge.from_node.node_id
            for edge in program.edges
            if last_run.get(edge.to_node.node_id, -1) > last_run.get(edge.from_node.node_id, -1)
        }
        names = [name for name in program.nodes if name in last_run and name not in followed]
    else:
        return [result]
    return [
        final
        for name in names
        for final in final_results(program.nodes[name].executor, result.results[name].result)
    ]


class ShapeHarness(Harness):
    """Serves one shape, and notes each crash point that its tasks reach."""

    def __init__(self, shape, folder, approve=()):
        self.stock = run_on_stock(shape, folder)
        self.ledger = Ledger(folder)
        # The start of the service, the point, and the step's key.
        self.reached = []
        service = Service.from_agent(
            shape(self.ledger), name="shape", description="Sells tea", approve=approve
        )
        super().__init__(service, model=self.ledger.new_model(), env={"SENNIT_TIMEOUT_S": "15"})

    def _maybe_crash(self, thread, point, step_key):
        self.reached.append((thread, point, step_key))
        super()._maybe_crash(thread, point, step_key)

    def new_task(self):
        self.ledger.reset()
        self.reached = []
        return self.ask(QUESTION)

    def check_without_a_crash(self):
        """Gives each boundary that the task passed, as a point and the number to skip."""
        result = self.new_task()
        self._check_as_stock(result)
        counted = result.hop.usage.model_calls
        made = self.stock.model_calls.total() + self.ledger.refused
        assert counted == made, f"The task counted {counted} model calls of {made}."
        counts = Counter(point for _, point, _ in self.reached)
        points = (*STEP_POINTS, "before-end")
        return [(point, skip) for point in points for skip in range(counts[point])]

    def check_with_a_crash(self, point, skip):
        self.crash_at(point, skip=skip)
        result = self.new_task()
        try:
            assert result.hop.recoveries == 1, f"It did not crash once, and said: {result.text}"
            self._check_as_stock(result, self._steps_cut_short(point, skip))
        except AssertionError as error:
            passed = "".join(f"\n  {at} {key}" for _, at, key in self.reached)
            error.add_note(f"The crash was at {point}, skip={skip}. The task reached:{passed}")
            raise

    def check_approved(self):
        result, approved = self._decide_all("approve")
        self._check_as_stock(result)
        assert approved == self.stock.charges, f"The approver saw {approved}."

    def check_denied(self):
        result, denied = self._decide_all("deny")
        assert result.state == "completed", result.text
        assert denied.total() == self.stock.charges.total(), f"The approver saw {denied}."

    def _decide_all(self, decision):
        approver, decided = self.token("boss", "approver"), Counter()
        result = self.new_task()
        while True:
            early = self.ledger.charges() - (decided if decision == "approve" else Counter())
            assert not early, f"These ran with no approval: {early}"
            if result.state != "input-required":
                return result, decided
            assert result.request.tool == "charge", result.request
            decided[f"charge {result.request.arguments['item']}"] += 1
            assert decided.total() <= self.stock.charges.total(), f"It asks too often: {decided}"
            self.reply(result.task_id, decision, token=approver)
            result = self.wait(result.task_id)

    def _check_as_stock(self, result, cut_short=()):
        """Each step in `cut_short` may have made its one call, or had its one effect, twice."""
        assert result.state == "completed", result.text
        if self.stock.data:
            assert result.data == self.stock.data, f"{result.data} is not {self.stock.data}"
        else:
            assert result.text.strip() == self.stock.text, f"{result.text!r} != {self.stock.text!r}"

        expected = self.stock.effects + self.stock.model_calls
        done = self.ledger.effects() + self.ledger.model_calls()
        assert not expected - done, f"Missing: {expected - done}. Instead: {done - expected}"
        first_entries = {self._step_of(each): each.what for each in reversed(self.ledger.entries)}
        excused = Counter(what for step, what in first_entries.items() if step in cut_short)
        assert not done - expected - excused, f"Done too often: {done - expected - excused}"

    def _step_of(self, entry):
        steps = (key for _, _, key in self.reached if is_within(f"{entry.scope}/", key))
        return max(steps, key=len, default="")

    def _steps_cut_short(self, point, skip):
        """The innermost steps that the killed service had begun, and not stored."""
        crash = [place for place, (_, at, _) in enumerate(self.reached) if at == point][skip]
        killed, _, crashed_step = self.reached[crash]
        # With those that its threads began after the kill, since a harness cannot stop them.
        begun = {key for start, at, key in self.reached if start is killed and at == "before-step"}
        stored = {key for _, at, key in self.reached[: crash + 1] if at == "after-step"}
        not_run = {crashed_step} if point == "before-step" else set()
        return {
            step
            for step in begun - stored - not_run
            if not any(is_within(key, step) for _, _, key in self.reached)
        }
