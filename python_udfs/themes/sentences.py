"""Split a text into sentences, as spans of code points."""

import re
from collections.abc import Iterator
from functools import cache

Span = tuple[int, int]

_CLOSERS = r"[\"'”’»)\]]*"
_BREAK = re.compile(
    rf"(?<![.!?…؟।])(?P<stop>[.!?…؟।]+){_CLOSERS}(?=\s|$)"
    rf"|[。！？]+[」』]*"
    r"|(?<=[a-z]{2})[.!?]+(?=[A-Z][a-z]|I\s)"  # the space after the stop is missing
    r"|(?P<line>\n)"
)
_LAST_WORD = re.compile(r"[\w.]*$")
_NEXT_CHARACTER = re.compile(r"\s*(\S?)")
_NEW_BLOCK = re.compile(r"[^\S\n]*(?:\n|[-*•–>]|\d{1,2}[.)]\s)")
_HAS_WORD = re.compile(r"[^\W_]")
# These end a sentence as often as not, so a capital after them decides.
_MAY_END = {"etc", "a.m", "p.m", "approx", "no", "inc", "ltd", "co", "al", "min", "hr", "hrs", "dept", "fig"}
# A mail program wraps lines at 70 characters or so. A shorter line was ended by its writer.
_WRAPPED_LINE = range(55, 100)


@cache
def _abbreviations(language: str) -> frozenset[str]:
    from ..text.language import blank_pipeline

    rules = blank_pipeline(language).tokenizer.rules or {}  # type: ignore[union-attr]
    return frozenset(word[:-1] for word in rules if word.endswith(".") and len(word) > 2)


def _ends_at_line(text: str, at: int, following: str) -> bool:
    line = text[text.rfind("\n", 0, at) + 1 : at]
    if _NEW_BLOCK.match(text, at + 1) or line.lstrip().startswith(">"):
        return True
    return len(line) not in _WRAPPED_LINE and not line.rstrip().endswith(",") and not following.islower()


def _ends_at_stop(text: str, start: int, stop: re.Match[str], following: str, language: str) -> bool:
    if stop["stop"] != ".":
        runs_on = stop["stop"].endswith(("..", "…")) or stop[0] != stop["stop"]
        return not (runs_on and following.islower())
    word = _LAST_WORD.findall(text[max(start, stop.start() - 20) : stop.start()])[0]
    if word.lower() in _MAY_END or ("." in word and word.isupper()):
        return following.isupper() or (word.lower() == "no" and not following.isdigit())
    is_initial = len(word) == 1 and word.isupper() and word != "I"
    is_list_number = word.isdigit() and len(word) < 3 and not text[start : stop.start() - len(word)].strip()
    return not (is_initial or is_list_number or word in _abbreviations(language))


def _pieces(text: str, language: str) -> Iterator[Span]:
    start = 0
    for found in _BREAK.finditer(text):
        following = _NEXT_CHARACTER.findall(text, found.end(), found.end() + 40)[0]
        if found["line"] and not _ends_at_line(text, found.start(), following):
            continue
        if found["stop"] and not _ends_at_stop(text, start, found, following, language):
            continue
        yield start, found.end()
        start = found.end()
    yield start, len(text)


def split_sentences(text: str, language: str = "en") -> list[Span]:
    """End-exclusive spans without outer white space. A piece with no letter or digit is no sentence."""
    spans = []
    for start, end in _pieces(text, language):
        piece = text[start:end]
        if _HAS_WORD.search(piece):
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return spans


def wording_of(text: str) -> str:
    """The words in lower case: what stays the same when a sentence is retyped or quoted."""
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))
