"""Exports of Qualtrics and SurveyMonkey, whose headers run over several records."""

import re
from dataclasses import replace

import numpy as np

from .headers import ID_NAMES, Row, filled, name_key, unique_names
from .records import Table

_IMPORT_ID = re.compile(r"""\{\s*["']ImportId["']\s*:\s*["']([^"']*)""")
_PRIVATE_IMPORTS = re.compile(r"(?i)ipAddress|recipient|externalDataReference|location")
_PRIVATE_WORDING = re.compile(
    r"(?i)(^|\byour |- )((first|last|full|given|family) )?(name|e-?mail( address)?|(tele)?phone( number)?|address)\W*$"
)
_BOOKKEEPING = {
    *("startdate", "enddate", "recordeddate", "status", "progress", "finished", "duration(inseconds)"),
    *("responseid", "responseset", "distributionchannel", "userlanguage", "respondentid", "collectorid"),
}


def is_survey(table: Table) -> bool:
    """Whether a survey tool or a statistics package named the columns, so that none is called "text"."""
    return any(note.item in ("header records", "variables") for note in table.notes)


def id_names(table: Table) -> tuple[str, ...]:
    """What the column of ids may be called. Only in a survey export is there one row for each respondent."""
    return (*ID_NAMES, "respondent_id") if is_survey(table) else ID_NAMES


def bookkeeping_columns(table: Table) -> list[str]:
    """The columns that the survey tool fills in itself."""
    is_export = is_survey(table) or table.find("response_id")
    return [column for column in table.columns if is_export and name_key(column) in _BOOKKEEPING]


def without_header_records(table: Table, header: Row) -> Table:
    """Header records are told by their content: exports have two or three, and users delete some."""
    top = [table.cells(at) for at in range(min(3, len(table)))]
    if not top:
        return table
    if table.find("respondent_id") and {"Open-Ended Response", "Response"} & set(top[0].values()):
        return _survey_monkey(table, header, top[0])
    imports_at = next((at for at, record in enumerate(top[:2]) if _holds_import_ids(record)), None)
    has_wording = imports_at == 1 or (imports_at is None and _starts_with_wording(table, top))
    if imports_at is None and not has_wording:
        return table
    wording = top[0] if has_wording else {}
    imports = top[imports_at] if imports_at is not None else {}
    # Legacy exports call their own columns V1, V2 and so on, and give the real names as wording.
    names = unique_names([(re.fullmatch(r"V\d+", one) and wording.get(one)) or one for one in table.columns])
    renamed = dict(zip(table.columns, names, strict=True))
    private = {
        name
        for column, name in renamed.items()
        if _PRIVATE_IMPORTS.search(imports.get(column) or "") or _PRIVATE_WORDING.search(wording.get(column) or "")
    }
    table = replace(
        table,
        data=table.data.rename_columns(names),
        wording={renamed[column]: text for column, text in wording.items() if text},
        private=frozenset(private),
    )
    return _skipping(table, has_wording + bool(imports), "Qualtrics")


def _holds_import_ids(record: dict[str, str | None]) -> bool:
    cells = filled(list(record.values()))
    return sum(bool(_IMPORT_ID.match(cell)) for cell in cells) * 2 > len(cells)


def _starts_with_wording(table: Table, top: list[dict[str, str | None]]) -> bool:
    column = table.find("response_id", "V1")
    if column is None:
        return False
    first, *later = (record[column] or "" for record in top)
    if name_key(first) == "responseid":
        return True
    # In other languages the wording is translated, as in "Antwort-ID", but response ids stay R_...
    return bool(later) and all(one.startswith("R_") for one in later) and bool(re.search(r"(?i)\bid", first))


def _survey_monkey(table: Table, header: Row, second: dict[str, str | None]) -> Table:
    """A question with several parts is named above the first only; the second record names the parts."""
    names, question = [], ""
    for cell, part in zip(header, second.values(), strict=True):
        question = cell or question
        is_part = part and part not in ("Open-Ended Response", "Response")
        names.append(f"{question} - {part}" if is_part else cell)
    table = replace(table, data=table.data.rename_columns(unique_names(names)))
    private = frozenset(column for column in table.columns if _PRIVATE_WORDING.search(column))
    return _skipping(replace(table, private=private), 1, "SurveyMonkey")


def _skipping(table: Table, count: int, tool: str) -> Table:
    detail = f"A {tool} export with {count + 1} header records."
    return table.noting("header records", count + 1, detail).where(np.arange(len(table)) >= count)
