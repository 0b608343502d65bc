"""The [themes] section."""

from pathlib import Path

from .base import Section


class Themes(Section):
    seeds: Path | None = None
    labels: Path | None = None
