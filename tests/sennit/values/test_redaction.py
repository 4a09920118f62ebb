import pytest

from sennit.values.redaction import keep_secret, redact


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("sent eyJhbGciOiJFZERTQSJ9.eyJzdWIiOiJhIn0.c2ln, twice", "sent [secret], twice"),
        ("Authorization: Bearer abcdefgh12345678", "Authorization: Bearer [secret]"),
        ("postgresql://app:p@ss:w0rd@db/x", "postgresql://app:[secret]@db/x"),
        ("postgresql://db/x?password=w0rd&ssl=1", "postgresql://db/x?password=[secret]&ssl=1"),
        (
            f"-----BEGIN PRIVATE KEY-----\n{'QUJD' * 16}\n-----END PRIVATE KEY-----",
            "-----BEGIN PRIVATE KEY-----[secret]-----END PRIVATE KEY-----",
        ),
    ],
)
def test_secret_is_known_by_its_shape(text, shown):
    assert redact(text) == shown


@pytest.mark.parametrize(
    "text",
    ["Send a bearer token.", "http://127.0.0.1:8000/tasks, ann@corp.example", "Set the password."],
)
def test_ordinary_text_is_left_alone(text, monkeypatch):
    monkeypatch.setenv("SHORT_KEY", "the")
    assert redact(text) == text


def test_variables_value_is_masked_however_it_is_quoted(monkeypatch):
    monkeypatch.setenv("bank_password", "open/ses\\ame")
    assert redact("open/ses\\ame open%2Fses%5Came 'open/ses\\\\ame'") == (
        "[secret] [secret] '[secret]'"
    )


def test_secret_that_begins_another_does_not_expose_its_end(monkeypatch):
    monkeypatch.setenv("A_KEY", "first-half")
    monkeypatch.setenv("B_KEY", "first-half-second-half")
    assert redact("first-half-second-half") == "[secret]"


def test_credential_from_a_file_is_masked_once_it_is_named():
    keep_secret("from-a-file-93c1")
    assert redact("refused from-a-file-93c1") == "refused [secret]"


@pytest.mark.parametrize("piece", ["eyJ-", "://a:", "Bearer ", "PRIVATE KEY-----"])
def test_text_that_almost_matches_everywhere_does_not_hang(piece):
    assert redact(piece * 250_000) == piece * 250_000
