"""Calls out to MCP servers."""
