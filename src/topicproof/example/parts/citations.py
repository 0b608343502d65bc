"""Citations among the answers: most lead to an answer with the same main theme, and some to any answer at all."""

from pathlib import Path
from random import Random

from ..answers import Answer, write_csv

_SETTINGS = """\
[citations]
path = "citations.csv"
k = 6
starts = 24
sweeps = 200    # these texts are short and simple; the default is 1,000
"""


def add(folder: Path, answers: list[Answer], generator: Random) -> str:
    rows = []
    for answer in answers:
        alike = [other for other in answers if other.themes[:1] == answer.themes[:1]]
        for _ in range(generator.randint(1, 5)):
            rows.append((answer.doc_id, generator.choice(alike if generator.random() < 0.8 else answers).doc_id))
    write_csv(folder / "citations.csv", ("citing_id", "cited_id"), rows)
    return _SETTINGS
