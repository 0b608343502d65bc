"""Marts as CSV, Parquet or Excel."""

from collections.abc import Iterator, Sequence

import pyarrow as pa
import pyarrow.parquet
from duckdb import ColumnExpression, ConstantExpression, DuckDBPyConnection, DuckDBPyRelation

from topicproof.errors import InputError, nearest
from topicproof.spreadsheets import csv_bytes, workbook_bytes

from .destination import Destination, replacing

_BATCH_ROWS = 100_000
# A workbook is built in memory, and one with many more cells is too slow to work in.
_MOST_SHEET_CELLS = 1_000_000
_NOT_MARTS = ("stg_", "int_")


def choose_model(connection: DuckDBPyConnection, wanted: str | None) -> str | None:
    """The named model, or else the preferred one, if the study has any."""
    models = dict(connection.execute("select model_id, is_preferred from models").fetchall())
    if wanted and wanted != "preferred":
        if wanted not in models:
            raise InputError(f'There is no model "{wanted}"{nearest(wanted, models)}. The table models lists them.')
        return wanted
    return next((model for model, is_preferred in models.items() if is_preferred), None)


def chosen_marts(
    connection: DuckDBPyConnection, names: Sequence[str], model: str | None
) -> dict[str, DuckDBPyRelation]:
    """The named marts, or else all that have rows; of one model only, if one is named."""
    listing = "select table_name from information_schema.tables where table_schema = 'main' order by all"
    known = [name for (name,) in connection.execute(listing).fetchall() if not name.startswith(_NOT_MARTS)]
    for name in names:
        if name not in known:
            raise InputError(f'There is no table "{name}"{nearest(name, known)}. The tables: {", ".join(known)}.')
    marts = {name: connection.sql(f'from "{name}"') for name in names or known}
    if model:
        model = choose_model(connection, model)
        marts = {name: _of_model(mart, model) for name, mart in marts.items()}
    return {name: mart for name, mart in marts.items() if names or mart.limit(1).fetchall()}


def _of_model(mart: DuckDBPyRelation, model: str | None) -> DuckDBPyRelation:
    column = next((name for name in ("model_id", "model_a") if name in mart.columns), None)
    return mart.filter(ColumnExpression(column) == ConstantExpression(model)) if column and model else mart


def write_csv(marts: dict[str, DuckDBPyRelation], destination: Destination) -> Iterator[str]:
    files = destination.files([f"{name}.csv" for name in marts])
    for file, mart in zip(files, marts.values(), strict=True):
        with replacing(file) as partial, partial.open("wb") as content:
            batches = mart.to_arrow_reader(_BATCH_ROWS)
            content.write(csv_bytes(batches.schema.empty_table()))
            for batch in batches:
                content.write(csv_bytes(pa.table(batch), header=False))
        yield f"Wrote {file}"


def write_parquet(marts: dict[str, DuckDBPyRelation], destination: Destination) -> Iterator[str]:
    files = destination.files([f"{name}.parquet" for name in marts])
    for file, mart in zip(files, marts.values(), strict=True):
        batches = mart.to_arrow_reader(_BATCH_ROWS)
        with replacing(file) as partial, pyarrow.parquet.ParquetWriter(partial, batches.schema) as writer:
            for batch in batches:
                writer.write_batch(batch)
        yield f"Wrote {file}"


def write_workbook(
    marts: dict[str, DuckDBPyRelation], destination: Destination, preferred: str | None, may_shorten: bool
) -> Iterator[str]:
    """A sheet per mart, and one that lists them. With `may_shorten`, a huge mart is cut down or left out."""
    (file,) = destination.files(["results.xlsx"])
    sheets, contents = {}, []
    for name, mart in marts.items():
        remark = None
        if may_shorten and _is_huge(mart):
            mart, remark = _of_model(mart, preferred), f"Only the preferred model, {preferred}."
        if may_shorten and remark and _is_huge(mart):
            remark = "Left out, as too large for a workbook."
        else:
            sheets[name] = mart.to_arrow_table()
        contents.append({"table": name, "rows": len(sheets.get(name, ())), "remark": remark})
        if remark:
            yield f"{name}: {remark} For all of it, use --table {name}, or CSV or Parquet."
    with replacing(file) as partial:
        partial.write_bytes(workbook_bytes(sheets | {"contents": pa.Table.from_pylist(contents)}))
    yield f"Wrote {file}"


def _is_huge(mart: DuckDBPyRelation) -> bool:
    return len(mart) * len(mart.columns) > _MOST_SHEET_CELLS
