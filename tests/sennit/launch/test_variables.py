"""A near miss of a setting's name is refused. Other people's variables are not."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sennit import InputError
from sennit.launch.variables import check_variables, known_variables

ROOT = Path(__file__).parents[3]
DATABASE = "postgresql://db/sennit"


@pytest.mark.parametrize(
    ("name", "value", "meant"),
    [
        *(
            (name, DATABASE, "SENNIT_DATABASE_URL")
            for name in (
                *("SENNIT_DATABSE_URL", "SENNIT_DATABASE_URI", "SENNIT_DATABASE", "SENNIT_DB_URL"),
                *("SENIT_DATABASE_URL", "SENNIT-DATABASE-URL", "SENNIT_DATABASE_URL "),
                *("SENNIT_POSTGRES_DSN", "SENNIT_URL_DATABASE", "SENNIT__DATABASE_URL"),
            )
        ),
        ("SENNIT_TIMEOUT", "60", "SENNIT_TIMEOUT_S"),
        ("SENNIT_TIMEOUT_SECONDS", "60", "SENNIT_TIMEOUT_S"),
        ("SENNIT_AUTHENTICATION", "token", "SENNIT_AUTH"),
        ("SENNIT_AUTH_MODE", "token", "SENNIT_AUTH"),
        ("SENNIT_DATABASE_URL_FILE", "/run/secrets/url", "SENNIT_DATABASE_URL"),
        ("SENNIT_PEER", "http://a", "SENNIT_PEERS"),
        ("SENNIT_EMPLOYEE", "staff.csv", "SENNIT_EMPLOYEES"),
        ("sennit_employees", "staff.csv", "SENNIT_EMPLOYEES"),
        ("SENNIT_EMPLOYEES_MCP_URL", "http://a/mcp", "SENNIT_EMPLOYEE_MCP_URL"),
    ],
)
def test_a_near_miss_names_the_right_variable(name, value, meant):
    with pytest.raises(InputError, match=rf"Did you mean {meant}\?"):
        check_variables({name: value})


def test_other_variables_are_let_be():
    check_variables(
        {
            "SENNIT_DATABASES_URL": "http://an-mcp-server/mcp",
            "SENNIT_PUBLISH_URL": "http://another/mcp",
            "SENNIT_DATABSE_URL": "",
            "sennit_log_level": "debug",
            # Kubernetes makes these for a Service named sennit.
            **dict.fromkeys(["SENNIT_PORT", "SENNIT_SERVICE_HOST", "SENNIT_PORT_80_TCP"], "x"),
            **dict.fromkeys(["SENNIT_TOKEN_ANN", "SENTRY_TOKEN", "SONNET_TOKEN", "TENNIS"], "x"),
            **dict.fromkeys(["SENNIT_DATABASE_USER", "SENNIT_LOG_FILE", "SENNIT_MAX_TURNS"], "x"),
            **dict.fromkeys(["SENNIT_PUBLISH", "SENNIT_EMPLOYEES_FOLDER", "SENNIT_"], "x"),
        }
    )


def test_every_variable_in_the_manual_is_known():
    manual = "".join(page.read_text() for page in ROOT.glob("docs/*.md"))
    named = set(re.findall(r"\bSENNIT_[A-Z_]+[A-Z]\b", manual))
    # A pattern, two that Compose reads, and the manual's example of a slip.
    others = {"SENNIT_NAME_URL", "SENNIT_PUBLISH", "SENNIT_EMPLOYEES_FOLDER", "SENNIT_DATABSE_URL"}
    assert named - known_variables() == others


@settings(derandomize=True, deadline=None, database=None)
@given(st.data())
def test_any_slip_of_one_key_is_refused(data):
    name = data.draw(st.sampled_from(sorted(known_variables())))
    at, key = data.draw(st.integers(0, len(name) - 2)), data.draw(st.sampled_from("AEQZ"))
    before, here, following, rest = name[:at], name[at], name[at + 1], name[at + 2 :]
    slips = [following, key + following, key + here + following, following + here]
    typed = before + data.draw(st.sampled_from(slips)) + rest
    if typed not in known_variables():
        with pytest.raises(InputError, match="Did you mean"):
            check_variables({typed: "1"})
