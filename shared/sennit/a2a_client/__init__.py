"""Calls out to other agents over A2A."""
