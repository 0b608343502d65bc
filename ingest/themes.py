"""Seed themes and coders' sentence labels, from the user's tables."""

import re
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from topicproof.errors import InputError, nearest

from .files import input_files
from .headers import ID_NAMES
from .ids import known_ids
from .notes import Note, listed
from .records import Table, plain_ids
from .tables import read_table

NO_THEME = "none"
THEME_NAMES = ("theme", "topic", "label", "code")
SENTENCE_NAMES = ("sentence", "sentences", "seed", "example", "text")
KEYWORD_NAMES = ("keywords", "keyword", "words", "word")
_LABEL_NAMES = ("label", "labels", "theme", "themes", "code")
_CODER_NAMES = ("coder", "annotator", "rater")
_NO_THEME_SPELLINGS = {NO_THEME, "no theme"}


class Spellings:
    """One name for a theme, however its letters are cased and spaced: the first that was met."""

    def __init__(self, known: Sequence[str] = ()) -> None:
        self._names = dict.fromkeys(_NO_THEME_SPELLINGS, NO_THEME) | {self._key(name): name for name in known}

    @staticmethod
    def _key(name: str) -> str:
        return " ".join(name.casefold().split())

    def of(self, name: str) -> str:
        return self._names.setdefault(self._key(name), " ".join(name.split()))

    def all_in(self, cell: str) -> list[str]:
        """A cell may list themes with semicolons, or known themes with commas."""
        if self._key(cell) in self._names:
            return [self.of(cell)]
        parts = [part for part in re.split("[;,]", cell) if part.strip()]
        if not all(self._key(part) in self._names for part in parts):
            parts = [part for part in cell.split(";") if part.strip()]
        return [self.of(part) for part in parts]


def read_seeds(files: Sequence[tuple[Path, str | None]]) -> pa.Table:
    """A row per example sentence or keyword: theme, seed, is_keyword. Each file comes with its encoding."""
    names = Spellings()
    rows: dict[tuple[str, str, bool], None] = {}
    for file, encoding in files:
        table = read_table(file, encoding, expect=[*THEME_NAMES, *SENTENCE_NAMES, *KEYWORD_NAMES])
        themes = table.values(*THEME_NAMES).to_pylist()
        table.require(*SENTENCE_NAMES, *KEYWORD_NAMES, cure='Seeds go in a column "sentence" or "keywords".')
        examples, keywords = (table.optional(*kind).to_pylist() for kind in (SENTENCE_NAMES, KEYWORD_NAMES))
        for at, (theme, example, words) in enumerate(zip(themes, examples, keywords, strict=True)):
            if names.of(theme) == NO_THEME:
                raise table.error(at, f'"{theme}" is the label for no theme. Delete the row, or rename the theme.')
            if not example and not words:
                raise table.error(at, f'"{theme}" has no sentence or keyword here. Add one, or delete the row.')
            seeds = [(example or "", False), *((word, True) for word in re.split("[,;|\n]", words or ""))]
            rows |= {(names.of(theme), seed.strip(), is_keyword): None for seed, is_keyword in seeds if seed.strip()}
    return pa.table({name: [row[at] for row in rows] for at, name in enumerate(("theme", "seed", "is_keyword"))})


def read_labels(
    folder: Path, paths: Sequence[Path], encoding: str | None, themes: Sequence[str], doc_ids: pa.ChunkedArray
) -> tuple[pa.Table, list[Note]]:
    """A row per label given: place, doc_id (NULL from a blind sheet), quote, coder, label."""
    files = [file for path in paths for file in input_files(folder, path)]
    stems = [file.stem for file in files]
    names, rows, notes = Spellings(themes), [], []
    for file in files:
        table = read_table(file, encoding, expect=["sentence", *_LABEL_NAMES, *_CODER_NAMES])
        is_filled = table.data[table.require(*_LABEL_NAMES)].is_valid().to_numpy()
        if n_blank := int((~is_filled).sum()):
            detail = f'{n_blank:,} sentences have no label, and count as not read. For no theme, write "{NO_THEME}".'
            notes.append(Note(file.name, "blank labels", n_blank, detail, is_warning=True))
        table = table.where(is_filled)
        own_name = file.stem if stems.count(file.stem) == 1 else f"{file.parent.name}/{file.name}"
        columns = (
            _documents_of(table, doc_ids),
            table.values(*SENTENCE_NAMES).to_pylist(),
            _coders_of(table, own_name),
            table.values(*_LABEL_NAMES).to_pylist(),
        )
        for at, (doc_id, quote, coder, cell) in enumerate(zip(*columns, strict=True)):
            rows += [(table.place(at), doc_id, quote, coder, label) for label in names.all_in(cell)]
    if not rows:
        raise InputError(f"{listed(paths)}: no sentence has a label. Fill some in, or remove `labels` from [themes].")
    cells = [pa.array(column, pa.string()) for column in zip(*rows, strict=True)]
    labels = pa.table(cells, ["place", "doc_id", "quote", "coder", "label"])
    return labels, notes + _unlabelled_themes(files[0].name, themes, labels["label"].unique().to_pylist())


def _documents_of(table: Table, doc_ids: pa.ChunkedArray) -> list[str | None]:
    if not table.find(*ID_NAMES):
        return [None] * len(table)
    return known_ids(table, table.ids(*ID_NAMES), doc_ids, "the documents").to_pylist()


def _coders_of(table: Table, file_name: str) -> list[str]:
    """A file that names no coder is one coder's work."""
    if table.optional(*_CODER_NAMES).null_count == len(table):
        return [file_name] * len(table)
    return plain_ids(table.values(*_CODER_NAMES)).to_pylist()


def _unlabelled_themes(file: str, themes: Sequence[str], labels: Sequence[str]) -> list[Note]:
    others = [label for label in labels if label not in themes]
    return [
        Note(file, "theme without labels", None, f'No label is "{theme}"{nearest(theme, others)}.', is_warning=True)
        for theme in themes
        if theme not in labels
    ]
