"""From the settings to a directory and the report on it."""

from employee_mcp.directory import Directory
from employee_mcp.report import make_report
from employee_mcp.sample import sample_company
from employee_mcp.wire import Report


def load_configured() -> tuple[Directory, Report]:
    directory = Directory(sample_company(), sample=True)
    return directory, make_report(directory)
