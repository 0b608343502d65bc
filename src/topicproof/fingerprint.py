"""Whether the published warehouse still belongs to the study's files. Nothing heavy is imported."""

from pathlib import Path

from .jobs.keys import file_hashes, key_of
from .settings import Settings
from .version import source_digest
from .warehouse import published_file
from .warehouse.connections import open_published

# Read if they are there, without a setting.
_IMPLICIT_INPUTS = (Path("topic_labels.csv"), Path("models"))


def input_hashes(folder: Path, settings: Settings) -> dict[str, str]:
    return file_hashes(folder, [*settings.input_paths(), *_IMPLICIT_INPUTS])


def fingerprint_of(settings: Settings, hashes: dict[str, str]) -> str:
    return key_of(settings.model_dump(mode="json", exclude={"compute"}), hashes, source_digest())


def published_fingerprint(folder: Path) -> str | None:
    if not published_file(folder).exists():
        return None
    with open_published(folder) as connection:
        return connection.execute("select fingerprint from meta.warehouse").fetchall()[0][0]
