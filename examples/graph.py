"""A Strands graph that triages an incident: two agents look side by side, and a third sums up.

With a model configured, as docs/models.md describes:

sennit up hr-gateway examples/graph.py
sennit ask "Triage this incident: checkout is returning errors"
"""

from strands import Agent, tool
from strands.models import Model
from strands.multiagent import GraphBuilder
from strands.multiagent.graph import Graph

from sennit import Service

# Stand in for a log store and a deployment system.
ERRORS = {"checkout": "Since 14:05, 12% of requests fail with 'connection pool exhausted'."}
DEPLOYS = {"checkout": "v2.8.1 went out at 14:02. It cut the database pool from 50 to 5."}


@tool
def recent_errors(system: str) -> str:
    """Summarise a system's errors of the last hour."""
    return ERRORS.get(system, f"No errors for {system}. These have some: {', '.join(ERRORS)}.")


@tool
def recent_deploys(system: str) -> str:
    """List a system's deployments of the last day."""
    return DEPLOYS.get(system, f"No deploys of {system}. These had some: {', '.join(DEPLOYS)}.")


def build(model: Model) -> Graph:
    logs = Agent(model=model, system_prompt="Report what the logs show.", tools=[recent_errors])
    deploys = Agent(model=model, system_prompt="Report what changed.", tools=[recent_deploys])
    lead = Agent(model=model, system_prompt="Name the likely cause, and the next thing to do.")

    graph = GraphBuilder()
    graph.add_node(logs, "logs")
    graph.add_node(deploys, "deploys")
    graph.add_node(lead, "lead")
    graph.add_edge("logs", "lead")
    graph.add_edge("deploys", "lead")
    return graph.set_max_node_executions(3).build()


service = Service.from_agent(
    build, name="triage", description="Triages an incident, and finds the likely cause of errors"
)
