"""The plain service, with no peers to wait for."""

from plain import handle

from sennit import Service

service = Service("plain", description="Does as told", handler=handle)
