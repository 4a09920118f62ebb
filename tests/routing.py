"""For code that makes its own HTTP client, and so cannot be given a harness's transport."""

from contextlib import contextmanager
from unittest.mock import patch

import httpx2


@contextmanager
def routed_to(harness):
    """Every httpx2 client of this process reaches the harness at its addresses."""
    host, transport = httpx2.URL(harness.url()).host, harness.transport()

    def diverted(network, method):
        usual, inside = getattr(network, method), getattr(transport, method)

        def handle(self, request):
            return inside(request) if request.url.host == host else usual(self, request)

        return patch.object(network, method, handle)

    with (
        diverted(httpx2.HTTPTransport, "handle_request"),
        diverted(httpx2.AsyncHTTPTransport, "handle_async_request"),
    ):
        yield harness
