"""A replica's link to a real PostgreSQL."""

import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from sennit.drill import links
from sennit.launch.ports import free_ports

pytestmark = pytest.mark.real


def test_a_stall_lets_a_steps_commit_through_and_holds_back_its_reply(postgres, until, monkeypatch):
    monkeypatch.setattr(links, "AIM_FOR_S", 90)
    url = postgres.new_database()
    with (
        ThreadPoolExecutor() as threads,
        psycopg.connect(url, autocommit=True) as direct,
        links.DatabaseLink(*free_ports(1), url) as link,
    ):
        direct.execute("CREATE TABLE steps (number int)")
        aiming, confirmed = threads.submit(link.stall_at_commit), []

        def store_steps():
            with psycopg.connect(link.url("replica").replace("+psycopg", "")) as replica:
                while not aiming.done():
                    replica.execute("INSERT INTO public.steps VALUES (1)")
                    replica.commit()
                    confirmed.append(1)

        def unconfirmed():
            return direct.execute("SELECT FROM steps").rowcount - len(confirmed)

        storing = threads.submit(store_steps)
        aiming.result()
        until(unconfirmed)
        time.sleep(0.2)
        assert unconfirmed() == 1
        link.restore()
        storing.result()
        assert unconfirmed() == 0
