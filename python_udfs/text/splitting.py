"""Split texts into words. By default each distinct run of non-space characters is analysed only once."""

import html
import re
import unicodedata
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from spacy.tokens import Doc, Token

from topicproof.settings.text import Text

from ..corpus import Corpus, ranges
from .language import blank_pipeline, trained_pipeline
from .words import CUT_LINK, Word, WordRules

_OTHER_SPACES = r"[\t-\r\x1c-\x1f\x{85}\x{a0}\x{1680}\x{2000}-\x{200b}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}]"
_TIDY = str.maketrans({"’": "'", "‘": "'", "`": "'", "\xad": None, "\ufeff": None, "\u200e": None, "\u200f": None})
# People leave out the space after punctuation, which spaCy then takes for part of one word or address.
_RUN_TOGETHER = re.compile(r"(?<=[^\W\d_]{2})([.,;:!?()\"]+)(?=[^\W\d_]{2})")
_LINK = re.compile(r"https?:|www\.", re.IGNORECASE)
_ADDRESS_SIGN = re.compile(r"://|www\.|@|\.(?:com|org|net|gov|edu|co|ly)\b", re.IGNORECASE)
_BEFORE_LINK_OR_TAG = re.compile(r"(?<=\S)(?=https?:|#\w)|(?<=\W)(?=@\w)", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w+;")
_NAMES = {"PERSON", "PER", "ORG", "GPE", "LOC", "FAC", "NORP", "EVENT", "PRODUCT", "WORK_OF_ART", "LAW"}
# Longer entities are mostly headlines in capitals.
_LONGEST_NAME = 3
# spaCy's rules take time quadratic in a run's length, and no word is this long.
_LONGEST_WORD = 200


@dataclass(frozen=True)
class SplitTexts:
    """Every word of every text, removed ones too. `corpus` numbers them by their place in `entries`.

    `starts` and `ends` are character offsets within each text, of a span that holds the word.
    """

    corpus: Corpus
    entries: list[Word]
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]


def split_texts(texts: pa.Array, settings: Text) -> SplitTexts:
    # The mark of a retweet is no word. Spaces in its place keep the offsets.
    texts = pc.replace_substring_regex(texts, r"\bRT( *:? *@)", r"  \1")
    return (_split_in_context if settings.pipeline else _split_by_chunk)(texts, settings)


def _tidied(text: str) -> str:
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return unicodedata.normalize("NFKC", text.replace("´", "'")).translate(_TIDY)


def _spelled_out(token: Token) -> str:
    """spaCy's norm for a part of a contraction, such as "not" for "n't"."""
    joined = (token.i and not token.nbor(-1).whitespace_) or not token.whitespace_
    return token.norm_ if joined and token.norm_ != token.lower_ and token.norm_.isalpha() else ""


def _split_by_chunk(texts: pa.Array, settings: Text) -> SplitTexts:
    spaced = pc.replace_substring_regex(texts.cast(pa.large_string()), _OTHER_SPACES, " ")
    split = pc.split_pattern(spaced, " ")
    chunks = split.flatten().dictionary_encode()
    tokenizer = blank_pipeline(settings.language, settings.expand_contractions).tokenizer
    special, apply = tokenizer.rules, WordRules(settings).apply  # type: ignore[union-attr]
    entries: list[Word] = []

    @cache
    def number(written: str, spelled_out: str = "") -> int:
        entries.append(apply(written, spelled_out))
        return len(entries) - 1

    def words_of(chunk: str) -> list[int]:
        if not (chunk.isascii() and chunk.isalpha()):
            chunk = _tidied(chunk[:_LONGEST_WORD])
        if chunk.isalpha() and chunk.lower() not in special:
            return [number(chunk)]
        if CUT_LINK.fullmatch(chunk):
            return [number(chunk)]
        pieces = [chunk] if _LINK.match(chunk) else _BEFORE_LINK_OR_TAG.split(chunk)
        chunk = " ".join(each if _ADDRESS_SIGN.search(each) else _RUN_TOGETHER.sub(r" \1 ", each) for each in pieces)
        # Lower case first, or "DON'T" misses the rule for "don't".
        tokens = tokenizer(chunk.lower() if settings.lowercase else chunk)
        source = chunk if len(chunk) == len(tokens.text) else tokens.text
        return [
            number(source[token.idx : token.idx + len(token)], _spelled_out(token) if len(tokens) > 1 else "")
            for token in tokens
            if not token.is_space
        ]

    parts = [words_of(chunk) for chunk in chunks.dictionary.to_pylist()]
    by_chunk = Corpus.from_lengths([word for part in parts for word in part], list(map(len, parts)), len(entries))
    which, first_chunk = chunks.indices.to_numpy(), split.offsets.to_numpy()
    n_words = by_chunk.lengths[which]
    words = by_chunk.words[ranges(by_chunk.offsets[which], n_words)]
    offsets = np.concatenate([[0], np.cumsum(n_words)])[first_chunk]
    widths = pc.utf8_length(chunks.dictionary).to_numpy()[which]
    starts = np.cumsum(widths + 1) - widths - 1
    starts -= np.repeat(starts[first_chunk[:-1]], np.diff(first_chunk))
    spans = (np.repeat(edge.astype(np.int32), n_words) for edge in (starts, starts + widths))
    return SplitTexts(Corpus(words, offsets, len(entries)), entries, *spans)


def _split_in_context(texts: pa.Array, settings: Text) -> SplitTexts:
    nlp, apply = trained_pipeline(str(settings.pipeline)), WordRules(settings).apply
    nlp.max_length = max(nlp.max_length, pc.max(pc.utf8_length(texts)).as_py() or 0)
    numbers: dict[tuple[str, str, str, str], int] = {}
    words, lengths, starts, ends = [], [], [], []
    unescaped = (
        _ENTITY.sub(lambda each: html.unescape(each[0]).ljust(len(each[0])), text) for text in texts.to_pylist()
    )
    for doc in nlp.pipe(unescaped, disable=[] if settings.join_names else ["ner"], batch_size=64):
        _join_names(doc)
        tokens = [token for token in doc if not token.is_space]
        for token in tokens:
            analysis = _tidied(token.text), _spelled_out(token), _tidied(token.lemma_), token.pos_
            words.append(numbers.setdefault(analysis, len(numbers)))
            starts.append(token.idx)
            ends.append(token.idx + len(token))
        lengths.append(len(tokens))
    entries = [apply(*analysis) for analysis in numbers]
    corpus = Corpus.from_lengths(words, lengths, len(entries))
    return SplitTexts(corpus, entries, np.array(starts, np.int32), np.array(ends, np.int32))


def _join_names(doc: Doc) -> None:
    with doc.retokenize() as retokenizer:
        for entity in doc.ents:
            inner = [token for token in entity if token.pos_ not in ("DET", "PART", "PUNCT", "SPACE")]
            if entity.label_ in _NAMES and 2 <= len(inner) <= _LONGEST_NAME and all(token.is_alpha for token in inner):
                name = doc[inner[0].i : inner[-1].i + 1]
                retokenizer.merge(name, attrs={"LEMMA": "_".join(name.text.split()), "POS": "PROPN"})
