"""From a path in study.toml to files, and from a file to bytes and text."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

from charset_normalizer import from_bytes

from topicproof.errors import InputError, nearest
from topicproof.settings.base import files_at

from . import limits
from .notes import Note

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# The library's own threshold refuses French that is rich in accents; Cyrillic read as cp1252 scores over 1.
_MOST_CHAOS = 0.6


def input_files(folder: Path, path: Path) -> list[Path]:
    """The files that a path stands for, without the lock files that Office leaves beside open ones."""
    files = [file for file in files_at(folder, path) if not file.name.startswith("~$")]
    if files:
        return files
    whole = folder / path.expanduser()
    if whole.is_dir():
        raise InputError(f"{path}: this folder holds no files.")
    beside = (file.name for file in whole.parent.glob("*"))
    raise InputError(
        f"{path}: no such file{nearest(whole.name, beside)}. Paths start from the study's folder, {folder}."
    )


def suffix_of(file: Path) -> str:
    """The extension in lower case, looking through `.gz`."""
    return Path(file.name.lower().removesuffix(".gz")).suffix


@contextmanager
def reading(name: str, kind: str) -> Iterator[None]:
    """Explain a format library's failure. Damaged files make these libraries raise errors of any class."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        raise InputError(
            f"{name} cannot be read as {kind} ({error}). If it is damaged, locked or protected by a "
            "password, save or export it again."
        ) from None


def read_bytes(file: Path) -> bytes:
    try:
        if file.suffix.lower() != ".gz":
            return file.read_bytes()
        content = io.BytesIO()
        with gzip.open(file) as packed:
            while block := packed.read(1 << 24):
                content.write(block)
                check_unpacked_size(file.name, content.tell())
        return content.getvalue()
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{file.name} cannot be read: {error}.") from None


def check_unpacked_size(name: str, size: int) -> None:
    if size > limits.UNPACKED_BYTES:
        raise InputError(
            f"{name} unpacks to more than the limit of {limits.UNPACKED_BYTES:,} bytes. Split it into several files."
        )


def check_archive(name: str, archive: ZipFile, suffixes: tuple[str, ...] = (".xml",)) -> None:
    """Refuse by the declared sizes of the members that will be read; `zipfile` never reads past those."""
    members = archive.infolist()
    if len(members) > limits.ARCHIVE_MEMBERS:
        raise InputError(f"{name} holds more than the limit of {limits.ARCHIVE_MEMBERS:,} files. Split it.")
    check_unpacked_size(name, sum(one.file_size for one in members if one.filename.lower().endswith(suffixes)))


def decode(content: bytes, name: str, encoding: str | None = None) -> tuple[str, Note]:
    """The text, with its line ends as they are, and a note on the encoding that was used."""
    try:
        matches = () if encoding else from_bytes(content, cp_isolation=_ENCODINGS, threshold=_MOST_CHAOS)
        used = encoding or min((match.encoding for match in matches), key=_ENCODINGS.index)
        text = content.decode(used).removeprefix("\ufeff")
    except ValueError:
        raise InputError(
            f"{name} is not text in {encoding or 'UTF-8, UTF-16 or cp1252'}. Save it as UTF-8, or name "
            'its encoding in study.toml, such as encoding = "cp1251".'
        ) from None
    detail = f"Read as {used.replace('_', '-')}."
    # Nearly any bytes are valid cp1252, so only the user can tell whether this reading is right.
    word = re.search(r"\w{0,20}[^\0-\x7f]\w{0,20}", text) if used == "cp1252" and not encoding else None
    if word:
        detail += f' If "{word[0]}" looks wrong, name the encoding, such as encoding = "cp1251".'
    return text, Note(name, "encoding", None, detail, bool(word))
