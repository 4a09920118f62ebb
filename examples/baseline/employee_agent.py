"""An agent with the directory's tools, served over A2A."""

import os
import socket
import time
from urllib.parse import urlsplit

from model import model
from strands import Agent
from strands.multiagent.a2a import A2AServer
from strands.tools.mcp import MCPClient

DIRECTORY_URL = os.environ.get("DIRECTORY_URL", "http://127.0.0.1:8002/mcp")
PROMPT = (
    "You answer questions about employees and their skills. Look the skills up first. "
    "List each person with an abbreviated first name and all their skills."
)


def wait_for(url: str) -> None:
    """Let the three services start together."""
    address = urlsplit(url)
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        try:
            socket.create_connection((address.hostname, address.port or 80)).close()
        except ConnectionRefusedError:
            time.sleep(0.02)
        else:
            return
    raise SystemExit(f"Nothing answers at {url}. Start directory_server.py.")


def main() -> None:
    wait_for(DIRECTORY_URL)
    with MCPClient(url=DIRECTORY_URL) as directory:
        tools = directory.list_tools_sync()

        def create_agent(context_id: str) -> Agent:
            return Agent(
                model=model,
                name="Employee Agent",
                description="Answers questions about employees and their skills",
                system_prompt=PROMPT,
                tools=list(tools),
                callback_handler=None,
            )

        server = A2AServer(
            agent_factory=create_agent,
            port=int(os.environ.get("PORT", "8001")),
            enable_a2a_compliant_streaming=True,
        )
        server.serve(log_level="warning")


if __name__ == "__main__":
    main()
