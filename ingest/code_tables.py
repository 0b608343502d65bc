"""Tables of codes in their three shapes: long, a column per code, or a list in one cell."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from topicproof.errors import InputError
from topicproof.settings.files import CodeFile

from .cells import NO_TEXT
from .codings import CODEBOOK, ROWS, Codings
from .headers import name_key
from .notes import Note, listed, shortened
from .records import Table, plain_ids

CODE_NAMES = ("code", "codes")
OTHER_CODE_NAMES = ("tag", "tags", "label", "labels", "theme", "themes", "category", "categories")
CODER_NAMES = ("coder", "coder_id", "rater", "annotator")
_YES = {"1", "x", "true", "yes", "y", "t", "✓", "✔", "ja", "oui", "sí", "si", "wahr", "vrai", "verdadero"}
_NO = {"0", "false", "no", "n", "f", "-", "nein", "non", "falsch", "faux", "falso"}
_MISSING = {"na", "n/a", "#n/a", "nan", "null", "."}


def codings_of(
    table: Table, ids: pa.ChunkedArray, section: CodeFile, others: Collection[str], has_texts: bool
) -> Codings:
    """`ids` holds each record's document, and `others` names the columns that are known to hold no code."""
    coder = table.require(section.coder) if section.coder else table.find(*CODER_NAMES)
    coders = plain_ids(table.data[coder]) if coder else table.optional()
    keys = pa.table({"doc_id": ids, "coder": coders})
    named, marked = code_columns(table, section, [*others, *filter(None, [coder])], has_texts)
    if marked:
        codings = _from_marks(table, keys, marked)
        unused = [column for column in table.columns if column not in (*marked, *others, coder)]
        if section.columns or not (has_texts or unused):
            return codings
        detail = f"The codes are the yes/no columns {listed(marked)}, and not {listed(unused) or 'any other'}."
        note = Note(table.name, "code columns", len(marked), f"{detail} To choose, set columns = [...].", True)
        return replace(codings, notes=[*codings.notes, note])
    if named:
        return _from_names(table, keys, named, section.separator)
    raise InputError(
        f'{table.name}: there is no column "code", and none that marks a code with 1, x, TRUE or yes. Its '
        f'columns are {listed(table.columns, 20)}. Name one under [codes]: code = "...".'
    )


def code_columns(
    table: Table, section: CodeFile, others: Collection[str], has_texts: bool
) -> tuple[list[str], list[str]]:
    """The columns whose cells name codes, or else those that each mark one code.

    `has_texts` says that this is the file of documents, whose other columns describe the respondents.
    """
    if section.columns:
        return [], [table.require(name) for name in section.columns]
    if section.code:
        return [table.require(name) for name in section.code], []
    if column := table.find(*CODE_NAMES):
        return [column], []
    free = [column for column in table.columns if column not in others and name_key(column) != "column1"]
    if has_texts:
        free = [column for column in free if len(table.data[column].unique()) > 1]
    shares = {column: _share_of_marks(table.data[column]) for column in free}
    marked = [column for column in free if shares[column] == 1]
    numbered = [column for column in free if re.fullmatch(r"(code|coder|rater)(\d+|[a-z])", name_key(column))]
    if set(numbered) - set(marked):
        return numbered, []
    column = table.find(*OTHER_CODE_NAMES)
    if column and column not in marked and len(marked) < 2:
        return [column], []
    for column in free:
        if 0.8 <= shares[column] < 1 and name_key(column) not in ("total", "sum", "count", "ncodes"):
            raise _not_a_mark(table, column, ", or list the columns of codes under [codes]: columns = [...]")
    return [], marked if any(table.data[column].null_count < len(table) for column in marked) else []


def _spelling(cell: str) -> str:
    try:
        return f"{float(cell.replace(',', '.')):g}"
    except ValueError:
        return cell.casefold()


def _share_of_marks(cells: pa.ChunkedArray) -> float:
    counts = pc.value_counts(cells.drop_null()).to_pylist()
    marks = sum(one["counts"] for one in counts if _spelling(one["values"]) in _YES | _NO | _MISSING)
    return marks / (len(cells) - cells.null_count) if counts else 1


def _not_a_mark(table: Table, column: str, other_cure: str = "", value: str | None = None) -> InputError:
    distinct = table.data[column].drop_null().unique().to_pylist()
    value = value or next(cell for cell in distinct if _spelling(cell) not in _YES | _NO | _MISSING)
    return table.error(
        pc.index(table.data[column], value).as_py(),
        f'"{shortened(value)}" in the code column "{column}" is neither yes (1, x, TRUE) nor no '
        f"(0, FALSE, blank). Correct it{other_cure}.",
    )


def _from_marks(table: Table, keys: pa.Table, columns: list[str]) -> Codings:
    parts, has_yes, has_no = [], np.zeros(len(table), bool), np.zeros(len(table), bool)
    for column in columns:
        cells = table.data[column]
        spellings = {cell: _spelling(cell) for cell in cells.drop_null().unique().to_pylist()}
        no = [cell for cell, spelling in spellings.items() if spelling in _NO]
        yes = [cell for cell, spelling in spellings.items() if spelling not in _NO | _MISSING]
        for cell in yes:
            # A count of coded passages is a yes, but only beside zeros: 1 and 2 alone may be yes and no.
            if spellings[cell] not in _YES and not (no and spellings[cell].isdecimal()):
                raise _not_a_mark(table, column, value=cell)
        is_yes = pc.is_in(cells, pa.array(yes, pa.string())).to_numpy()
        has_yes |= is_yes
        has_no |= pc.is_in(cells, pa.array(no, pa.string())).to_numpy()
        parts.append(_with_codes(keys.filter(is_yes), pa.repeat(column, is_yes.sum())))
    # Where "no" is written out, a row with nothing in it was never coded.
    read = keys.filter(has_yes | has_no) if has_no.any() else keys
    parts.append(_with_codes(read, pa.nulls(len(read), pa.string())))
    return Codings(
        pa.concat_tables(parts),
        lists_readers=True,
        blanks_are_certain=bool(has_no.any()),
        codebook=pa.Table.from_pylist([{"code": column} for column in columns], CODEBOOK),
        notes=[Note(table.name, "shape", len(columns), f"A column per code: {listed(columns, 100)}.")],
    )


def _from_names(table: Table, keys: pa.Table, columns: list[str], separator: str | None) -> Codings:
    if separator is None and table.lists & set(columns):
        separator = ";"
    is_row_per_document = len(keys.group_by(["doc_id", "coder"]).aggregate([])) == len(keys)
    if separator is None:
        cells = {cell for column in columns for cell in table.data[column].drop_null().unique().to_pylist()}
        separator = find_separator(cells, is_row_per_document, name_key(columns[0]).endswith("s"))
    parts = []
    for column in columns:
        codes, rows = table.data[column].combine_chunks(), keys
        if len(columns) > 1 and name_key(column).startswith(("coder", "rater")):
            rows = keys.set_column(1, "coder", pa.repeat(column, len(keys)))
        if separator:
            unbracketed = pc.replace_substring_regex(codes.fill_null(""), r"^\[(.*)\]$", r"\1")
            lists = pc.split_pattern(unbracketed, separator)
            rows = rows.take(pc.list_parent_indices(lists))
            codes = pc.replace_substring_regex(
                pc.utf8_trim_whitespace(lists.flatten()), r"^(?:'(.*)'|\"(.*)\")$", r"\1\2"
            )
        is_blank = pc.is_in(codes, pa.array(["", "NA", "NaN", "nan", "#N/A", "NULL"]))
        parts.append(_with_codes(rows, plain_ids(pc.if_else(is_blank, NO_TEXT, codes))))
    rows = pa.concat_tables(parts)
    shape = f"Lists of codes, separated by {separator!r}," if separator else "One code to a cell,"
    return Codings(
        rows,
        lists_readers=bool(separator and is_row_per_document) or len(columns) > 1 or rows["code"].null_count > 0,
        notes=[Note(table.name, "shape", len(columns), f"{shape} in {listed(columns)}.")],
    )


def find_separator(cells: Collection[str], is_row_per_document: bool, is_plural: bool) -> str:
    """The mark between the codes of a list, if any. A code's own name may hold a comma or a semicolon.

    The pieces of a list turn up again in other cells, and the pieces of a name mostly do not.
    """
    if cells and all(re.fullmatch(r"\[.*\]", cell) for cell in cells):
        return ","
    for mark in ";|\n,":
        lists = [{piece.strip() for piece in cell.split(mark)} - {""} for cell in cells]
        joined = set().union(*(pieces for pieces in lists if len(pieces) > 1))
        if not joined:
            continue
        uses = Counter(piece for pieces in lists for piece in pieces)
        recurring = sum(uses[piece] > 1 for piece in joined) / len(joined)
        stands_alone = any(pieces <= joined for pieces in lists if len(pieces) == 1)
        if is_row_per_document and is_plural and (mark != "," or recurring):
            return mark
        if stands_alone and recurring > (0.5 if mark == "," or not is_row_per_document else 0):
            return mark
    return ""


def _with_codes(keys: pa.Table, codes: pa.Array) -> pa.Table:
    return pa.table({"doc_id": keys["doc_id"], "code": codes, "coder": keys["coder"]}, ROWS)
