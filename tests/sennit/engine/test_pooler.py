"""Behind a real PgBouncer. `tests/sennit/dispatch/` runs there too."""

import psycopg
import pytest

from sennit.store.postgres import connect_parameters, postgres_engine, transaction_settings

from ...pgbouncer import pgbouncer


@pytest.mark.real
def test_no_service_sees_anothers_tasks_and_nothing_lands_in_public(
    postgres, harness, services, probes, case
):
    with pgbouncer(postgres, "transaction") as new_database:
        env = {"PROBES": str(probes), "SENNIT_DATABASE_URL": (url := new_database())}
        pair = harness(services / "lone.py", "hr-gateway", env=env)

        pair.http.post(f"{pair.url('plain')}/inquire", json={"question": f"ask {case}"})

        assert len(pair.http.get(f"{pair.url('plain')}/tasks").json()) == 1
        assert pair.http.get("/tasks").json() == []
        with psycopg.connect(url) as database:
            schemas = database.execute(
                "SELECT DISTINCT schemaname FROM pg_tables WHERE tableowner = current_user "
                "AND schemaname NOT IN ('pg_catalog', 'information_schema')"
            )
            assert sorted(schemas) == [("sennit_hr_gateway",), ("sennit_plain",)]


def test_the_urls_own_parameters_win():
    options = "-c idle_in_transaction_session_timeout=1min"
    engine = postgres_engine(f"postgresql://db/x?connect_timeout=20&options={options}", "sennit_a")

    given = connect_parameters(engine)

    assert (given["connect_timeout"], given["options"]) == ("20", options)
    assert "idle" not in transaction_settings(engine, "sennit_a", 5)
    assert "options" not in connect_parameters(postgres_engine("postgresql://db/x", "sennit_a"))


def test_a_user_name_can_hold_the_agents_role(tmp_path):
    (password := tmp_path / "password").write_text("the-agents-own")
    engine = postgres_engine("postgresql://{role}.project@db/x", "sennit_a", password)

    given = connect_parameters(engine)

    assert (given["user"], given["password"]) == ("sennit_a.project", "the-agents-own")
