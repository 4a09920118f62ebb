"""What only the front door serves: the console, the agents as MCP tools, and services' routes."""
