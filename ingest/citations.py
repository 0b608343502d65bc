"""Citations among the documents, with an account of every link that is dropped."""

from pathlib import Path

import pyarrow as pa

from topicproof.errors import InputError
from topicproof.jobs import Tables
from topicproof.settings.files import CitationFile

from .files import input_files
from .ids import id_hint, match_ids
from .notes import Note, notes_table
from .sql import query
from .tables import Table, read_table

_CITING = ("citing_id", "citing", "source", "from")
_CITED = ("cited_id", "cited", "target", "to")


def read_citations(folder: Path, section: CitationFile, doc_ids: pa.ChunkedArray) -> Tables:
    expect = [*_CITING, *_CITED, *filter(None, [section.citing, section.cited])]
    tables = [
        read_table(file, section.encoding, sheet=section.sheet, expect=expect)
        for file in input_files(folder, section.path)
    ]
    written = pa.concat_tables(_links_of(table, section) for table in tables)
    notes = [note for table in tables for note in table.notes]
    links = pa.table({name: match_ids(written[name], doc_ids) for name in written.column_names})
    inside = links.drop_null()
    usable = query("select distinct * from inside where citing_id <> cited_id order by all", inside=inside)
    to_self = len(query("select 1 from inside where citing_id = cited_id", inside=inside))
    outside, repeats = len(links) - len(inside), len(inside) - to_self - len(usable)
    name = str(section.path)
    account = (
        f"Of {len(links):,} links, {outside:,} lead outside the corpus, {to_self:,} are self-citations "
        f"and {repeats:,} are repeats."
    )
    if not len(usable):
        raise InputError(
            f"{name}: there are no usable citations. {account}{_example(written, links, doc_ids)}"
        )
    notes += [
        Note(name, "links read", len(links), account),
        Note(name, "links outside the corpus", outside, "One end or both are not among the documents."),
        Note(name, "self-citations", to_self, "A document cites itself."),
        Note(name, "repeated links", repeats, "A link counts once."),
        Note(
            name,
            "usable links",
            len(usable),
            f"{len(usable):,} citations ({len(usable) / len(links):.1%}) are usable. {account}",
            len(usable) < len(links),
        ),
    ]
    return {"raw.citations": usable, "raw.input_notes": notes_table("citations", notes)}


def _links_of(table: Table, section: CitationFile) -> pa.Table:
    cure = 'Name the two columns under [citations]: citing = "...", cited = "...".'
    citing = table.require(*([section.citing] if section.citing else _CITING), cure=cure)
    cited = table.require(*([section.cited] if section.cited else _CITED), cure=cure)
    # A row with no cited id lists a document that cites nothing.
    table = table.where(table.data[cited].is_valid().to_numpy())
    return pa.table({"citing_id": table.values(citing), "cited_id": table.values(cited)})


def _example(written: pa.Table, links: pa.Table, doc_ids: pa.ChunkedArray) -> str:
    for column in links.column_names:
        if len(unmatched := written[column].filter(links[column].is_null()).drop_null()):
            first = unmatched[0].as_py()
            return f' For example, "{first}" is not in the corpus{id_hint(first, doc_ids)}.'
    return ""
