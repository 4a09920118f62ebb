"""The front door: it passes each question to the agent whose card fits."""

from sennit import Service, Skill

service = Service(
    "hr-gateway",
    description="Takes any question and passes it to the agent that can answer it",
    handler="hr_gateway.handler:handle",
    skills=[
        Skill(
            "Route a question",
            "Finds the right agent by its card, and streams that agent's answer unchanged",
            tags=["gateway", "routing"],
            examples=["list employees that have skills related to AI programming"],
        )
    ],
    port_offset=0,
    shortlist="hr_gateway.routing:shortlist",
)
