"""A unit converter on Strands' own A2A server. It knows nothing of Sennit."""

import os

from strands import Agent, tool
from strands.models.openai import OpenAIModel
from strands.multiagent.a2a import A2AServer

# Each unit as (dimension, scale, offset): its value in metres, kilograms or kelvins.
UNITS = {
    "metres": ("length", 1, 0),
    "kilometres": ("length", 1000, 0),
    "feet": ("length", 0.3048, 0),
    "miles": ("length", 1609.344, 0),
    "kilograms": ("weight", 1, 0),
    "pounds": ("weight", 0.45359237, 0),
    "celsius": ("temperature", 1, 273.15),
    "fahrenheit": ("temperature", 5 / 9, 459.67 * 5 / 9),
}


@tool
def convert_units(amount: float, unit: str, to: str) -> str:
    """Convert kilometres, miles, metres, feet, kilograms, pounds, Celsius and Fahrenheit."""
    if not {unit.lower(), to.lower()} <= UNITS.keys():
        raise ValueError(f"The units are: {', '.join(UNITS)}.")
    dimension, scale, offset = UNITS[unit.lower()]
    to_dimension, to_scale, to_offset = UNITS[to.lower()]
    if dimension != to_dimension:
        raise ValueError(f"A {dimension} cannot become a {to_dimension}.")
    return f"{round((amount * scale + offset - to_offset) / to_scale, 6):g} {to}"


def create_agent(context_id: str) -> Agent:
    return Agent(
        # Reads OPENAI_API_KEY, and OPENAI_BASE_URL for a compatible server.
        model=OpenAIModel(model_id=os.environ.get("OPENAI_MODEL", "gpt-5.4")),
        name="Unit Converter",
        description="Converts lengths, weights and temperatures between metric and imperial units",
        tools=[convert_units],
        callback_handler=None,
    )


if __name__ == "__main__":
    A2AServer(agent_factory=create_agent, port=int(os.environ.get("PORT", "9000"))).serve()
