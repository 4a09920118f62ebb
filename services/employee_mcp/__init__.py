"""The employee directory, served as MCP tools."""

from sennit import Service

service = Service(
    "employee-mcp",
    description="Serves the employee directory as MCP tools: who is there, and what they can do",
    mcp="employee_mcp.server:create_server",
    variables=["SENNIT_EMPLOYEES", "SENNIT_EMPLOYEE_COLUMNS"],
    port_offset=2,
    check="employee_mcp.check:check",
)
