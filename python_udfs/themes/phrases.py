"""The phrase that stands for a sentence."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..corpus import ranges
from .terms import SentenceTerms, polarity_of
from .views import Floats

_DESCRIBING_WEIGHT = 3
_NEGATION = re.compile(r"(?i)\b(?:not|no|never|\w+n['’]t)\s+(?:(?:very|so|too|really|at all)\s+)?$")


class Phrase(NamedTuple):
    """`first_token` counts in the whole corpus; `start` and `end` are offsets in the sentence."""

    first_token: int
    start: int
    end: int
    score: float


def most_informative_phrase(text: str, terms: SentenceTerms, row: int, tfidf: Floats, window: int) -> Phrase:
    """Equation 1 of Olex et al., for a sentence of at least `window` tokens with these TF-IDF scores:

    (1 + |polarity|) x the sum over a window of TF-IDF x (3 for an adjective or adverb, else 1)
    """
    first = int(terms.corpus.offsets[row])
    weights = tfidf * np.where(terms.is_describing[first : first + len(tfidf)], _DESCRIBING_WEIGHT, 1)
    sums = np.lib.stride_tricks.sliding_window_view(weights, window).sum(axis=1)
    best = Phrase(first, 0, 0, -1.0)
    # Polarity at most doubles a sum.
    for token in (first + np.flatnonzero(2 * sums >= sums.max())).tolist():
        start, end = int(terms.starts[token]), int(terms.ends[token + window - 1])
        if negation := _NEGATION.search(text, max(start - 30, 0), start):
            start = negation.start()
        score = (1 + abs(polarity_of(text[start:end], terms.language))) * sums[token - first]
        if score > best.score + 1e-12:
            best = Phrase(token, start, end, float(score))
    return best


def telling_spans(
    terms: SentenceTerms, rows: NDArray[np.integer], term_weights: Floats, window: int
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Start and end, in each of some sentences, of the window whose terms weigh most; 0 and 0 without terms."""
    lengths, firsts = terms.corpus.lengths[rows], terms.corpus.offsets[:-1][rows]
    tokens, owners = ranges(firsts, lengths), np.repeat(np.arange(len(rows)), lengths)
    totals = np.concatenate([[0], np.cumsum(np.round(term_weights[terms.corpus.words[tokens]] * 1e6).astype(np.int64))])
    places, limits = np.arange(len(tokens)), np.cumsum(lengths)
    stops = np.minimum(places + window, limits[owners])
    best = np.lexsort((totals[places] - totals[stops], owners))[(limits - lengths)[lengths > 0]]
    starts, ends = np.zeros((2, len(rows)), np.int32)
    starts[lengths > 0], ends[lengths > 0] = terms.starts[tokens[best]], terms.ends[tokens[stops[best] - 1]]
    return starts, ends
