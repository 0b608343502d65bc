"""Matching the ids in one file to the documents."""

import pyarrow as pa
import pyarrow.compute as pc

from topicproof.errors import nearest

from .tables import Table

# difflib takes about a second for this many ids.
_MOST_SUGGESTIONS = 50_000


def match_ids(ids: pa.ChunkedArray, doc_ids: pa.ChunkedArray) -> pa.ChunkedArray:
    """Each id as the documents spell it, or NULL. 12.0 matches 12, but 007 does not match 7."""

    def without_point(values: pa.ChunkedArray) -> pa.ChunkedArray:
        return pc.replace_substring_regex(values, r"^(-?\d+)\.0+$", r"\1")

    places = pc.index_in(ids, doc_ids)
    if places.null_count:
        places = pc.coalesce(places, pc.index_in(without_point(ids), without_point(doc_ids)))
    return doc_ids.take(places)


def known_ids(
    table: Table, ids: pa.ChunkedArray, doc_ids: pa.ChunkedArray, source: object
) -> pa.ChunkedArray:
    """`match_ids` for a column of `table`, where an id that is not in the file `source` is an error."""
    matched = match_ids(ids, doc_ids)
    if not matched.null_count:
        return matched
    first = pc.index(matched.is_null(), True).as_py()
    unmatched = ids.filter(matched.is_null()).unique()
    raise table.error(
        first,
        f'document "{ids[first]}" is not in {source}{id_hint(ids[first].as_py(), doc_ids)}. '
        f"{len(unmatched):,} of {len(ids.unique()):,} ids are unmatched.",
    )


def id_hint(missing: str, doc_ids: pa.ChunkedArray) -> str:
    padded = doc_ids.filter(pc.equal(pc.utf8_ltrim(doc_ids, "0"), missing.lstrip("0")))
    if len(padded):
        return f' (it has "{padded[0]}"; a spreadsheet drops leading zeros unless the column is text)'
    return nearest(missing, doc_ids[:_MOST_SUGGESTIONS].to_pylist()) or f' (its ids look like "{doc_ids[0]}")'
