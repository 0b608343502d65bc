"""What becomes of one word: the steps of Table 1 in Miner et al., up to phrases."""

import re
from typing import NamedTuple

from num2words import num2words

from topicproof.settings.text import Text

from .language import lemmatizer_of, stop_words_of

_ORDINAL = re.compile(r"(\d{1,4})(?:st|nd|rd|th)", re.IGNORECASE)
_ADDRESS = re.compile(r"https?:|www\.\w|\S+@\w\S*\.\w|[\w.-]+\.(?:com|org|net|gov|edu|co|ly)(?:/|$)", re.IGNORECASE)
_MENTION = re.compile(r"(?<!\w)@\w")
# What a length limit leaves of a link.
CUT_LINK = re.compile(r"h(?:t(?:t(?:ps?)?)?)?\.\.\.")


class Word(NamedTuple):
    """`expanded` is in lower case, with contractions and ordinals spelled out; `lemma` is the term."""

    written: str
    expanded: str
    lemma: str
    tag: str
    removed_as: str | None


class WordRules:
    def __init__(self, settings: Text) -> None:
        self._settings = settings
        self._lemma_of = lemmatizer_of(settings.language) if settings.lemmatize else lambda word: word
        self._kept = self._with_lemmas(settings.keep_words)
        self._stop_words = self._with_lemmas(settings.stop_words)
        if settings.remove_stop_words:
            self._stop_words |= stop_words_of(settings.language)

    def _with_lemmas(self, words: list[str]) -> set[str]:
        lowered = {word.strip().lower() for word in words}
        return lowered | {self._lemma_of(word).lower() for word in lowered}

    def apply(self, written: str, spelled_out: str = "", lemma: str = "", tag: str = "") -> Word:
        """`spelled_out` is the full form of a contracted part; `lemma` and `tag` come from a pipeline."""
        settings = self._settings
        expanded = spelled_out if spelled_out and settings.expand_contractions else written
        if settings.lowercase:
            expanded = expanded.lower()
        if settings.expand_ordinals and settings.language == "en" and (ordinal := _ORDINAL.fullmatch(expanded)):
            expanded = lemma = num2words(int(ordinal[1]), to="ordinal").replace(" ", "-")
        if not settings.lemmatize:
            lemma = expanded
        elif not lemma:
            lemma = self._lemma_of(expanded) if expanded.isalpha() else expanded
        lemma = (lemma.lower() if settings.lowercase else lemma).replace(" ", "_")
        return Word(written, expanded, lemma, tag, self._reason_to_remove(expanded, lemma, tag))

    def _reason_to_remove(self, expanded: str, lemma: str, tag: str) -> str | None:
        settings, forms = self._settings, {expanded.lower(), lemma.lower()}
        if not forms.isdisjoint(self._kept):
            return None
        if not forms.isdisjoint(self._stop_words):
            return "stop word"
        if not expanded.isalpha():
            if settings.remove_addresses and (
                _ADDRESS.match(expanded) or CUT_LINK.fullmatch(expanded) or "://" in expanded
            ):
                return "address"
            if settings.remove_mentions and _MENTION.search(expanded):
                return "mention"
            if not any(map(str.isalpha, expanded)):
                if any(map(str.isnumeric, expanded)):
                    return "number" if settings.remove_numbers else None
                return "punctuation" if settings.remove_punctuation else None
        return "part of speech" if tag in settings.remove_tags else None
