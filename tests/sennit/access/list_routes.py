"""Prints every route and RPC of every installed service, as JSON. It is run as a process."""

import json
import os

from a2a.server.routes.jsonrpc_dispatcher import JSONRPC03Adapter, JsonRpcDispatcher
from fastapi.routing import iter_route_contexts

from sennit.app import ServiceApp
from sennit.registry import installed
from sennit.values.settings import load_settings

found = {*JsonRpcDispatcher.METHOD_TO_MODEL, *JSONRPC03Adapter.METHOD_TO_MODEL}
for service in installed().values():
    for route in iter_route_contexts(ServiceApp(service, load_settings()).api.routes):
        # A mounted application takes any method.
        found |= {f"{method} {route.path}" for method in {*(route.methods or ["GET"])} - {"HEAD"}}
print(json.dumps(sorted(found)), flush=True)
os._exit(0)
