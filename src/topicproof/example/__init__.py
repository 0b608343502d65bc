"""The example study: generated answers to a staff survey, with planted themes.

Each module in `parts` has a function `add(folder, answers, generator)`, which writes any files that its part
needs and returns its lines of study.toml.
"""

import random
from pathlib import Path

from topicproof.discovery import modules_of

from .answers import generate_answers, write_csv

_HEADER = """\
# A synthetic study, made by `topicproof demo`. A program wrote every text, code and citation in it.
seed = 1

[documents]
path = "answers.csv"
respondent = "respondent"
date = "date"
"""


def write_example(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    answers = generate_answers(random.Random(1))
    rows = [(each.doc_id, each.text, each.respondent, each.department, each.date) for each in answers]
    write_csv(folder / "answers.csv", ("doc_id", "text", "respondent", "department", "date"), rows)
    parts = [part.add(folder, answers, random.Random(part.__name__)) for part in modules_of(f"{__name__}.parts")]
    (folder / "study.toml").write_text("\n".join([_HEADER, *parts]), encoding="utf-8")
