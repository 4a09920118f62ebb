"""MCP, as a client and as a server: the one place that imports its SDK."""
