"""What the commands do before they need the service."""

import pytest
from typer.testing import CliRunner

from engineer_agent.command import app
from engineer_agent.snapshot import unpack
from engineer_agent.submissions import from_file
from sennit import InputError

TASK = ("-t", "fastapi-missing-validation")


@pytest.fixture
def invoke(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words, **env: CliRunner().invoke(app, words, env=env, catch_exceptions=False)


def test_six_tasks_are_listed_from_easy_to_hard(invoke):
    rows = [line.split() for line in invoke("list-tasks").stdout.splitlines()[1:]]
    assert [row[1] for row in rows] == ["easy", "easy", "medium", "medium", "hard", "hard"]
    assert rows[0][0] == TASK[1]


def test_a_dry_run_shows_the_plan_and_does_nothing(invoke, tmp_path):
    models = ("-p", "OpenAI", "-p", "ollama:llama3.2:3b")

    shown = invoke("run", *TASK, *models, "--repeat", "3", "--dry-run", WORKFLOW_MODE="minimal")

    assert "openai, ollama:llama3.2:3b\nAttempts:  6" in shown.stdout
    assert "minimal, at most 5 model calls" in shown.stdout
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("words", "env", "said"),
    [
        ((), {}, "exactly one"),
        ((*TASK, "--task-file", "a.yaml"), {}, "exactly one"),
        ((*TASK, "--issue", "Fix"), {}, "only with --repo"),
        (("--repo", "."), {}, "needs --issue"),
        (("--repo", "gone", "--issue", "Fix"), {}, "no folder"),
        (("--repo", ".", "--issue", "Fix", "--difficulty", "odd"), {}, "'easy', 'medium'"),
        (("-t", "nothing"), {}, "Choose one of: fastapi-missing-validation"),
        (("--task-file", "gone.yaml"), {}, "cannot be read"),
        ((*TASK, "-p", "acme"), {}, "Choose anthropic"),
        (TASK, {"WORKFLOW_MODE": "fast"}, "minimal or standard"),
        (TASK, {"MAX_ITERATIONS": "0"}, "above zero"),
    ],
)
def test_bad_usage_names_its_remedy(invoke, words, env, said):
    with pytest.raises(InputError, match=said):
        invoke("run", "--dry-run", *words, **env)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_task_file_is_read_from_its_own_folder(calculator, tmp_path, encoding):
    (calculator / "held").mkdir()
    (calculator / "held" / "test_more.py").write_text("secret")
    (tmp_path / "sums.yaml").write_text(
        "Repo: calculator\r\ndescription: Café sums\r\ndifficulty: Easy\r\n"
        "hidden-tests: calculator/held\r\ntest_command:\r\n",
        encoding,
    )

    job = from_file(tmp_path / "sums.yaml")

    assert dict(job.issue) == {"id": "sums", "description": "Café sums", "difficulty": "easy"}
    assert {file.name: sorted(unpack(file.content, "")) for file in job.files} == {
        "repository.zip": ["calc.py", "test_calc.py"],
        "hidden-tests.zip": ["held/test_more.py"],
    }


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("repo: .", "description: Field required"),
        ("description: Fix", "repo: Field required"),
        ("repo: .\ndescription: Fix\ntest_comand: x", "test_comand"),
        ("- a list", "must have the lines"),
        ("description: a: b", "(?s)line 1.*in quotes"),
        ("repo: .\ndescription: Fix issue #12 in sums", "line 2: YAML drops the description"),
        ("repo: .\ndescription: One\nDescription: Two", "line 3: description is given twice"),
        ("repo: .\ndescription:\n  - One", "line 2: a field must be one text"),
    ],
)
def test_a_bad_task_file_names_its_fault(tmp_path, text, said):
    (tmp_path / "task.yaml").write_text(text)
    with pytest.raises(InputError, match=said):
        from_file(tmp_path / "task.yaml")


def test_a_task_files_nulls_are_absent_and_its_other_values_are_text(calculator):
    (calculator / "task.yaml").write_text(
        "repo: .\nid: 010\ntitle: 'Issue #1' #kept\ndescription: Sums # a comment\n"
        "test command: null\nhidden_tests: ~\n"
    )
    job = from_file(calculator / "task.yaml")
    assert (job.issue.id, job.issue.description) == ("010", "Issue #1\n\nSums")
    assert job.request.test_command is None and len(job.files) == 1
