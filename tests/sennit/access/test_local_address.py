import pytest

from sennit.access.addresses import LocalAddress, plain_ip
from sennit.values.settings import Settings


@pytest.mark.parametrize(
    ("reported", "host"),
    [("10.0.0.5", "10.0.0.5"), ("::ffff:10.0.0.5", "10.0.0.5"), ("fd00::5", "[fd00::5]")],
)
def test_address_that_a_connection_reached_is_the_services_own(reported, host):
    arrival = LocalAddress(Settings(allowed_hosts=[], public_url=None), plain_ip(reported), 8001)
    assert arrival.accepts_host(f"{host}:8001")
    assert arrival.is_own_address(f"http://{host}:8001")
    assert not arrival.is_own_address(f"http://{host}:8002")
    assert not arrival.is_own_address("http://localhost:8001")
    assert not arrival.accepts_host("10.0.0.6:8001")
