"""The employee directory, as an MCP server with two tools."""

import csv
import os
from pathlib import Path

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

Employee = dict[str, str | list[str]]

source = Path(os.environ.get("EMPLOYEES") or Path(__file__).with_name("employees.csv"))
with source.open(encoding="utf-8", newline="") as file:
    employees: list[Employee] = [
        {"name": row["name"], "skills": row["skills"].split(";")} for row in csv.DictReader(file)
    ]

server = MCPServer("employee-directory", log_level="WARNING")


@server.tool()
async def get_skills() -> dict[str, list[str]]:
    """List every skill that an employee has."""
    return {"skills": sorted({skill for employee in employees for skill in employee["skills"]})}


@server.tool()
async def get_employees_with_skill(skill: str) -> dict[str, list[Employee]]:
    """List the employees who have a skill, with their full names and all their skills."""
    found = [one for one in employees if skill.lower() in map(str.lower, one["skills"])]
    if not found:
        raise ToolError(f"No one has the skill {skill}.")
    return {"employees": found}


if __name__ == "__main__":
    port = int(os.environ.get("PORT", "8002"))
    server.run("streamable-http", port=port, stateless_http=True, json_response=True)
