"""Documents from any source, as the rows of `raw.documents`."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from topicproof.errors import InputError
from topicproof.settings.files import Documents

from .dates import read_dates
from .files import input_files
from .headers import ID_NAMES
from .notes import Note
from .tables import Table, plain_ids, read_table
from .weights import read_weights

_BATCH_ROWS = 50_000


@dataclass(frozen=True)
class Corpus:
    """`table` has the columns of `raw.documents`, and a row for every record read."""

    table: pa.Table
    notes: list[Note]


def read_documents(folder: Path, section: Documents) -> Corpus:
    expect = [*(section.text or ()), *filter(None, [section.id])]
    tables = [
        read_table(file, section.encoding, sheet=section.sheet, expect=expect)
        for file in input_files(folder, section.path)
    ]
    parts = [_documents_of(table, section) for table in tables]
    documents = pa.concat_tables(part.table for part in parts)
    if not pc.any(pc.not_equal(documents["text"], "")).as_py():
        raise InputError(f"{section.path}: there is no text in its {len(documents):,} records.")
    documents = documents.add_column(0, "position", pa.array(np.arange(len(documents))))
    return Corpus(documents, [note for part in parts for note in part.notes])


def _documents_of(table: Table, section: Documents) -> Corpus:
    cure = 'Name the column of texts under [documents]: text = "...".'
    texts = [table.require(name, cure=cure) for name in section.text or ["text"]]
    id_column = table.require(section.id or ID_NAMES[0], *([] if section.id else ID_NAMES))
    ids = table.ids(id_column)
    if len(ids.unique()) < len(ids):
        raise InputError(f"{table.name}: ids repeat.")
    notes = list(table.notes)
    dates = pa.nulls(len(table), pa.date32())
    if column := table.require(section.date) if section.date else table.find("date", "year"):
        try:
            dates = read_dates(table, column, section.date_order)
        except InputError:
            if section.date:
                raise
    documents = pa.table(
        {
            "doc_id": ids,
            "text": table.data[texts[0]].fill_null(""),
            "respondent": plain_ids(table.data[table.require(section.respondent)])
            if section.respondent
            else pa.nulls(len(table), pa.string()),
            "weight": read_weights(table, table.require(section.weight))
            if section.weight
            else pa.nulls(len(table), pa.float64()),
            "date": dates,
            "metadata": as_map(table.data.drop_columns([id_column, *texts])),
        }
    )
    return Corpus(documents, notes)


def as_map(columns: pa.Table) -> pa.ChunkedArray:
    """Each row's filled cells by column name."""
    kind = pa.map_(pa.string(), pa.string())
    if not columns.num_columns:
        return pa.chunked_array([pa.repeat(pa.scalar([], kind), len(columns))])
    names, chunks = pa.array(columns.column_names, pa.string()), []
    for batch in columns.to_batches(_BATCH_ROWS):
        cells = pa.concat_arrays(batch.columns)
        is_filled = cells.is_valid().to_numpy(zero_copy_only=False).reshape(len(names), len(batch)).T
        row, column = np.nonzero(is_filled)
        offsets = np.concatenate([[0], is_filled.sum(axis=1).cumsum()]).astype(np.int32)
        chunks.append(
            pa.MapArray.from_arrays(offsets, names.take(column), cells.take(column * len(batch) + row))
        )
    return pa.chunked_array(chunks, kind)
