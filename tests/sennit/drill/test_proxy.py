"""The proxy really stalls, cuts and balances; if it did not, the drill would pass for nothing."""

import socket
from contextlib import ExitStack

import pytest

from sennit.drill.proxy import Proxy
from sennit.launch.ports import free_ports


@pytest.fixture
def keep():
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def servers(keep):
    return [keep(socket.create_server(("127.0.0.1", 0))) for _ in range(2)]


@pytest.fixture
def proxy(keep, servers):
    return keep(Proxy(*free_ports(1), [server.getsockname() for server in servers]))


@pytest.fixture
def connect(keep, proxy):
    """Both ends of a connection through the proxy, which must arrive at that server."""

    def connect(server):
        client = keep(socket.create_connection(("127.0.0.1", proxy.port), timeout=30))
        server.settimeout(30)
        far = keep(server.accept()[0])
        client.sendall(b"1")
        assert far.recv(1) == b"1"
        return client, far

    return connect


def test_connections_take_turns_and_pass_over_a_server_that_is_down(servers, connect):
    for server in servers * 2:
        connect(server)
    servers[0].close()
    connect(servers[1])


def test_an_eviction_frees_that_servers_readers_and_lasts_until_restore(proxy, servers, connect):
    (stuck, _), (client, far) = map(connect, servers)
    proxy.evict(servers[0].getsockname())
    far.sendall(b"2")
    assert (stuck.recv(1), client.recv(1)) == (b"", b"2")
    connect(servers[1])
    connect(servers[1])
    proxy.restore()
    connect(servers[0])


@pytest.mark.parametrize("sent", [b"2", b""], ids=["bytes", "a hang-up"])
def test_a_stall_holds_everything_back_until_restore(proxy, servers, connect, sent):
    client, far = connect(servers[0])
    proxy.stall()
    client.sendall(sent)
    client.close()
    far.settimeout(0.2)
    with pytest.raises(TimeoutError):
        far.recv(1)
    proxy.restore()
    far.settimeout(30)
    assert far.recv(1) == sent
