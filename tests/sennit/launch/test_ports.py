from sennit.launch.ports import free_ports


def test_a_port_that_is_not_yet_bound_is_not_given_out_again():
    given = [port for _ in range(500) for port in free_ports(2)]
    assert len(set(given)) == len(given)
