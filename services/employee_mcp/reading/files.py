"""From a path to its tables."""

from pathlib import Path

from employee_mcp import limits
from employee_mcp.reading.overrides import Overrides
from employee_mcp.reading.records import read_json
from employee_mcp.reading.table import InputTable, as_text, from_grid, header_score
from sennit import InputError
from sennit.delimited import decode, read_rows

_WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
_JSON_LINES = {".jsonl", ".ndjson"}
_DELIMITED = {".csv", ".tsv", ".tab", ".txt", ""}


def read_tables(path: Path, overrides: Overrides) -> list[InputTable]:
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


def _read(path: Path, overrides: Overrides) -> list[InputTable]:
    suffix = path.suffix.lower()
    if suffix in _WORKBOOKS:
        # Imported here, so that a server that reads no workbook does not load the library.
        from employee_mcp.reading.workbook import read_workbook

        return read_workbook(path, overrides)
    if suffix not in {".json", *_JSON_LINES, *_DELIMITED}:
        raise InputError(
            f"{path.name} is of a kind that cannot be read. Use CSV, TSV, XLSX or JSON."
        )
    text, encoding = decode(path.name, path.read_bytes())
    if suffix in _DELIMITED:
        tables = _read_delimited(path.name, text, overrides)
    else:
        tables = read_json(path.name, text, overrides, lines=suffix in _JSON_LINES)
    if tables and encoding == "windows-1252":
        # Excel's plain CSV does not name its code page, and outside the West it uses another.
        tables[0].warnings.append(
            f"{path.name} is not UTF-8, so it was read as Western European text (Windows-1252). "
            'If a name looks wrong, save it as UTF-8: in Excel, as "CSV UTF-8".'
        )
    return tables


def _read_delimited(name: str, text: str, overrides: Overrides) -> list[InputTable]:
    rows = read_rows(name, text, header_score=lambda row: header_score(row, overrides))
    cells = ([as_text(cell) for cell in row] for row in rows)
    table = from_grid(name, enumerate(cells, 1), overrides)
    return [table] if table else []
