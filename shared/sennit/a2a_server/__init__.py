"""Takes A2A calls, and serves the agent card."""

from sennit.telemetry.traces import turn_off_a2a_spans

turn_off_a2a_spans()
