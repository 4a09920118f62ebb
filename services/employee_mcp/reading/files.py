"""From a path to its tables."""

from pathlib import Path

from employee_mcp import limits
from employee_mcp.reading.delimited import read_delimited
from employee_mcp.reading.overrides import Overrides
from employee_mcp.reading.records import read_json
from employee_mcp.reading.table import Table
from sennit import InputError

_WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
_JSON_LINES = {".jsonl", ".ndjson"}
_DELIMITED = {".csv", ".tsv", ".tab", ".txt", ""}


def read_tables(path: Path, overrides: Overrides) -> list[Table]:
    try:
        _check(path)
        tables = [table for table in _read(path, overrides) if table.rows]
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from error
    if not tables:
        raise InputError(
            f"{path.name} lists no one. It needs a header with rows below it or, in JSON, a list "
            'such as [{"name": "Mary Garcia", "skills": ["Python"]}].'
        )
    return tables


def _check(path: Path) -> None:
    if not path.exists():
        raise InputError(f"{path} does not exist. Check --employees or SENNIT_EMPLOYEES.")
    if not path.is_file():
        raise InputError(f"{path} is not a file. Name each file of the directory.")
    if path.stat().st_size > limits.FILE_BYTES:
        raise InputError(
            f"{path.name} is larger than {limits.FILE_BYTES // 10**6} MB, which is the limit. "
            "Export only the columns that describe people's work."
        )


def _read(path: Path, overrides: Overrides) -> list[Table]:
    suffix = path.suffix.lower()
    if suffix in _WORKBOOKS:
        # Imported here, so that a server that reads no workbook does not load the library.
        from employee_mcp.reading.workbook import read_workbook

        return read_workbook(path, overrides)
    if suffix == ".json" or suffix in _JSON_LINES:
        return read_json(path.name, _text(path), overrides, lines=suffix in _JSON_LINES)
    if suffix in _DELIMITED:
        return read_delimited(path.name, _text(path), overrides)
    raise InputError(f"{path.name} is of a kind that cannot be read. Use CSV, TSV, XLSX or JSON.")


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(
            f"{path.name} is not UTF-8 text. Save it as UTF-8: in Excel, choose Save As and then "
            '"CSV UTF-8", or pass the .xlsx file itself.'
        ) from error
