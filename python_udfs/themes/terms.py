"""Sentences and seeds as terms, by the rules that the documents go through."""

from dataclasses import dataclass
from threading import Lock

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from topicproof.settings.text import Text

from ..corpus import Corpus
from ..text.pipeline import Tokens, preprocess

# TextBlob loads its word lists on first use, and a second thread would read them half loaded.
_ONE_AT_A_TIME = Lock()


@dataclass(frozen=True)
class SentenceTerms:
    """`corpus` has a document per text, over `vocabulary`. `words` keeps stop words too, over `lemmas`.

    `starts`, `ends` and `is_describing` (an adjective or adverb) describe each token of `corpus`.
    """

    corpus: Corpus
    vocabulary: list[str]
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]
    is_describing: NDArray[np.bool_]
    words: Corpus
    lemmas: list[str]
    language: str


def sentence_terms(texts: list[str], settings: Text) -> SentenceTerms:
    """No phrase is joined and no term is too rare, so a seed word is found wherever it stands."""
    with _ONE_AT_A_TIME:
        polarity_of("good", settings.language)
        return _sentence_terms(texts, settings)


def _sentence_terms(texts: list[str], settings: Text) -> SentenceTerms:
    single_words = settings.model_copy(update={"phrase_passes": 0, "min_documents": 1, "max_document_share": 1.0})
    tokens = preprocess(pa.array(texts, pa.large_string()), single_words)
    split, at = tokens.split, tokens.first_word
    numbers: dict[str, int] = {}
    lemma_of = [
        -1 if word.removed_as in ("punctuation", "address", "mention") else numbers.setdefault(word.lemma, len(numbers))
        for word in split.entries
    ]
    words = np.array(lemma_of, np.int32)[split.corpus.words]
    return SentenceTerms(
        tokens.corpus,
        tokens.lexicon.vocabulary,
        split.starts[at],
        split.ends[at],
        _describing_words(tokens, settings.language)[split.corpus.words[at]],
        Corpus(words, split.corpus.offsets, len(numbers)).select_tokens(words >= 0),
        list(numbers),
        settings.language,
    )


def _describing_words(tokens: Tokens, language: str) -> NDArray[np.bool_]:
    """By a trained pipeline's tag; without one, by an English word's usual part of speech."""
    from textblob.en import lexicon

    return np.array(
        [
            word.tag in ("ADJ", "ADV")
            if word.tag or language != "en"
            else lexicon.get(word.expanded.lower(), "").startswith(("JJ", "RB"))
            for word in tokens.split.entries
        ],
        bool,
    )


def polarity_of(text: str, language: str) -> float:
    """TextBlob's polarity, from -1 to 1. Its lexicon is English, so other languages get 0."""
    from textblob.en import polarity

    return float(polarity(text)) if language == "en" else 0.0
