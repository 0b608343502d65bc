"""Generated survey answers, each with the truth about its sentences."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from .themes import ASIDES, THEMES

_N_ANSWERS = 600
# Each department raises one theme more often, and talk of the commute grows over the years.
_DEPARTMENTS = {"Finance": "Pay", "Operations": "Workload", "Research": "Training"}
_YEARS = range(2020, 2026)


@dataclass(frozen=True)
class Answer:
    """`sentences` pairs each sentence with its theme, or with None."""

    doc_id: str
    respondent: str
    department: str
    date: str
    sentences: list[tuple[str, str | None]]

    @property
    def text(self) -> str:
        return " ".join(sentence for sentence, _ in self.sentences)

    @property
    def themes(self) -> list[str]:
        """The main one first."""
        return list(dict.fromkeys(theme for _, theme in self.sentences if theme))


def sentence_on(theme: str, generator: Random) -> str:
    return "{} {}, {}.".format(*map(generator.choice, THEMES[theme]))


def generate_answers(generator: Random) -> list[Answer]:
    answers: list[Answer] = []
    for number in range(1, _N_ANSWERS + 1):
        # One answer in five comes from somebody who has answered before.
        writer = generator.randrange(1, number) if number % 5 == 0 else number
        department, year = list(_DEPARTMENTS)[writer % len(_DEPARTMENTS)], generator.choice(_YEARS)
        weights = dict.fromkeys(THEMES, 1.0) | {"Commute": 0.3 * (year - 2019), _DEPARTMENTS[department]: 2.5}
        main, other = generator.choices(list(weights), list(weights.values()), k=2)
        themes = [main] * generator.randint(1, 3) + [other] * generator.choice([0, 0, 1, 1, 2])
        sentences: list[tuple[str, str | None]] = [(sentence_on(theme, generator), theme) for theme in themes]
        if generator.random() < 0.3:
            sentences.append((generator.choice(ASIDES), None))
        # Real surveys have blanks and repeats.
        if number % 100 == 0:
            sentences = []
        elif number % 100 == 50:
            sentences = answers[-7].sentences
        date = f"{year}-{generator.randint(1, 12):02}-{generator.randint(1, 28):02}"
        answers.append(Answer(f"A{number:03}", f"R{writer:03}", department, date, sentences))
    return answers


def write_csv(file: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with file.open("w", newline="", encoding="utf-8") as output:
        csv.writer(output).writerows([header, *rows])
