"""Calls out to other agents over A2A."""

from sennit.telemetry.traces import turn_off_a2a_spans

turn_off_a2a_spans()
