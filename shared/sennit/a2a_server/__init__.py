"""Takes A2A calls, and serves the agent card."""
