"""A short sweep around the planted number of themes."""

from pathlib import Path
from random import Random

from ..answers import Answer

# Eight folds are sampled by the kernels that the simulation compiles anyway.
_SETTINGS = """\
[choose_k]
range = [3, 12]    # the published method tries 3 to 100, with the default five folds
folds = 8
sweeps = 200
"""


def add(folder: Path, answers: list[Answer], generator: Random) -> str:
    return _SETTINGS
