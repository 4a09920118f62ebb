"""A service's own option is looked for only when a command is given a flag that it lacks."""

import pytest

from sennit.cli import file_options


def test_a_command_with_only_its_own_flags_imports_no_service(shell, monkeypatch):
    monkeypatch.setattr(file_options, "_options", lambda: pytest.fail("It looked for options."))
    asked = shell.call("ask", "--json", "--url=http://127.0.0.1:0", "Who?", status=2)
    assert "--url is not valid" in asked.stderr


@pytest.mark.parametrize("words", [["--employees", "gone.csv"], ["--employees=gone.csv"]])
def test_a_file_that_is_missing_is_named_in_the_services_own_words(shell, words):
    asked = shell.call("ask", "Who?", *words, status=2)
    assert "no file gone.csv. Give --employees your directory's export." in asked.stderr
