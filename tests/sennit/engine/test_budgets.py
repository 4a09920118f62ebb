"""One deadline, one token budget and one depth for a whole tree; one cancel too."""

from sennit.testing import Reply, ToolCall

from .clock import advance_during, advance_until


def forever(case):
    return lambda _: Reply(tools=[ToolCall("look_up", {"case": case.name, "item": "more"})])


def states(mesh, name, question):
    tasks = mesh.http.get(f"{mesh.url(name)}/tasks").json()
    return [task["state"] for task in tasks if question in task["question"]]


def test_a_time_out_names_the_hop_and_closes_its_model_stream(tree, model, until, wide_margins):
    model.script = [Reply("Too late.", first_token_s=600)]
    task_id = tree.submit("clerk hello", agent="middle", timeout_s=60)
    until(lambda: model.open_streams)

    tree.advance(20)
    result = tree.wait(task_id)

    assert (result.state, result.error.code) == ("failed", "budget")
    assert "clerk ran out of time" in result.text
    assert "waited for the model" in result.text
    until(lambda: model.open_streams == 0)


def test_time_at_work_before_a_restart_still_counts(lone, case):
    mesh = lone()
    task_id = mesh.submit(f"dawdle {case}", timeout_s=300)
    case.reached("nap")
    mesh.advance(200)
    case.reached("nap", 2)

    mesh.kill()
    mesh.start()
    case.reached("nap", 3)
    mesh.advance(150)

    # Each of its two steps alone would have fitted.
    assert "ran out of time after 300 s" in mesh.wait(task_id).text


def test_the_token_budget_ends_an_agent_that_loops(tree, model, case):
    model.script = forever(case)

    result = tree.ask(f"clerk {case}", agent="middle", max_tokens=100)

    assert (result.state, result.error.code) == ("failed", "budget")
    last_call = model.requests[-1].input_tokens + 20
    assert 100 <= result.usage.tokens <= 100 + last_call


def test_tokens_spent_before_a_restart_still_count(tree, model, case):
    hold = Reply("word " * 60, tools=[ToolCall("hold", {"case": case.name})])
    model.script = [hold, "word " * 10]
    task_id = tree.submit(case.name, agent="clerk", max_tokens=100)
    case.reached("gate")

    tree.kill("clerk")
    case.open()
    tree.start("clerk")

    # The second call alone, at about 75 tokens, would have fitted.
    assert "used up its budget of 100 tokens" in tree.wait(task_id).text


def test_children_that_run_side_by_side_share_one_budget(tree, model, case, until):
    model.script = forever(case)

    result = tree.ask(f"fan {case}", agent="middle", max_tokens=300)

    assert (result.state, result.error.code) == ("failed", "budget")
    until(lambda: "working" not in states(tree, "clerk", case.name))
    assert sum(request.input_tokens for request in model.requests) < 2 * 300


def test_agents_that_call_each_other_stop_at_the_depth_limit(tree, case):
    result = tree.ask(f"loop {case}", agent="plain")

    assert result.state == "failed"
    assert "more than 8 agents deep" in result.text
    assert len(case.marks("hop")) == 4


def test_cancel_reaches_every_child_and_closes_its_model_stream(tree, model, case, until):
    model.script = lambda _: Reply("word " * 10_000, word_s=0.1)
    task_id = tree.submit(f"fan {case}", agent="middle")
    until(lambda: model.open_streams >= 1 and len(states(tree, "clerk", case.name)) == 3)

    assert tree.cancel(task_id).state == "canceled"

    until(lambda: states(tree, "clerk", case.name) == ["canceled"] * 3)
    until(lambda: model.open_streams == 0)
    assert states(tree, "middle", case.name) == ["canceled"]
    assert not any(request.finished for request in model.requests)


def test_cancel_reaches_a_grandchild_whose_parent_was_down(tree, case):
    task_id = tree.submit(f"plain steps {case}", agent="middle")
    case.reached("gate")

    tree.kill("middle")
    advance_during(tree, lambda: tree.cancel(task_id))
    tree.start("middle")

    assert advance_until(tree, lambda: case.marks("stopped"))
    assert states(tree, "plain", case.name) == ["canceled"]


def test_a_result_shows_calls_tokens_cost_and_time_for_each_hop(tree, model, case):
    call = ToolCall("look_up", {"case": case.name, "item": "it"})
    model.script = [Reply(tools=[call]), "Here it is."]

    result = tree.ask("clerk find it", agent="middle")

    gateway, middle, clerk = result.hop.walk()
    assert [hop.agent for hop in (gateway, middle, clerk)] == ["hr-gateway", "middle", "clerk"]
    assert (clerk.usage.model_calls, clerk.tool_calls, middle.usage.model_calls) == (2, 1, 0)
    assert clerk.usage.input_tokens == sum(request.input_tokens for request in model.requests)
    assert result.usage == clerk.usage
    assert result.usage.cost_usd == 0
    assert gateway.seconds >= middle.seconds >= clerk.seconds > 0
