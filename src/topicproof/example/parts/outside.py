"""Answers that came in late, and a model "fitted elsewhere" that knows the themes but merges two of them."""

from collections import Counter
from pathlib import Path
from random import Random

from ..answers import Answer, sentence_on, write_csv
from ..themes import THEMES

_N_LATE = 40
_SETTINGS = """\
[late_documents]
path = "late_answers.csv"

[[imports]]
name = "elsewhere"
path = "elsewhere_shares.csv"
terms = "elsewhere_terms.csv"
"""


def add(folder: Path, answers: list[Answer], generator: Random) -> str:
    # The late answers are mostly about the commute, and the last has no word that the models know.
    themes = generator.choices([*THEMES, *["Commute"] * 3], k=_N_LATE - 1)
    texts = [*(f"{sentence_on(theme, generator)} {sentence_on(theme, generator)}" for theme in themes), "Ditto."]
    write_csv(folder / "late_answers.csv", ("doc_id", "text"), ((f"L{n:02}", text) for n, text in enumerate(texts, 1)))

    topic_of = {theme: max(number - 1, 0) for number, theme in enumerate(THEMES)}
    shares, words = [], Counter[tuple[int, str]]()
    for answer in answers:
        sentences = [(topic_of[theme], sentence) for sentence, theme in answer.sentences if theme]
        words.update((topic, word.strip(".,")) for topic, sentence in sentences for word in sentence.lower().split())
        counts = Counter(topic for topic, _ in sentences)
        weights = [counts[topic] + generator.expovariate(5) for topic in range(len(THEMES) - 1)]
        shares.append((answer.doc_id, *(round(weight / sum(weights), 4) for weight in weights)))
    write_csv(folder / "elsewhere_shares.csv", ("doc_id", *(f"topic_{n}" for n in range(len(THEMES) - 1))), shares)
    # Like a stop list, this drops the words that most topics use.
    spread = Counter(word for _, word in words)
    terms = ((*key, count) for key, count in sorted(words.items()) if spread[key[1]] <= 2)
    write_csv(folder / "elsewhere_terms.csv", ("topic", "term", "weight"), terms)
    return _SETTINGS
