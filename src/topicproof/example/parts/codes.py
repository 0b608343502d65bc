"""Models, and codes for all themes but the commute, with two decoys that no topic should recover."""

from pathlib import Path
from random import Random

from ..answers import Answer, write_csv

_SETTINGS = """\
[models]
k = [6, 9]    # six themes are planted; the first size is the preferred one
runs = 8
sweeps = 500

[codes]
path = "codes.csv"

[simulation]
corpora = 48    # the published method uses 1,000
"""


def add(folder: Path, answers: list[Answer], generator: Random) -> str:
    rows = []
    for answer in answers:
        codes = [theme for theme in answer.themes if theme != "Commute" and generator.random() < 0.9]
        if generator.random() < 0.2:
            codes.append("Decoy: at random")
        if generator.random() < len(answer.sentences) ** 2 / 30:
            codes.append("Decoy: long answers")
        rows += [(answer.doc_id, code) for code in codes or [""]]
    write_csv(folder / "codes.csv", ("doc_id", "code"), rows)
    return _SETTINGS
