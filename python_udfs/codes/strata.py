"""Which documents may swap their codes: those of about the same length, a respondent at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..corpus import ranges

_SMALLEST_STRATUM = 8


@dataclass(frozen=True)
class Strata:
    """Stratum s is `order[starts[s]:starts[s + 1]]`: respondents in turn, with `sizes[s]` documents each."""

    order: NDArray[np.int64]
    starts: NDArray[np.int64]
    sizes: NDArray[np.int64]


def length_strata(n_tokens: NDArray, n_words: NDArray, respondents: NDArray) -> Strata:
    """`respondents` numbers the writers from 0, without gaps.

    Shares depend on the tokens that remain, and coders read all the words, so both lengths are matched.
    Respondents swap only with others who wrote as many documents, longest for longest.
    """
    by_respondent = np.lexsort((-n_words, -n_tokens, respondents))
    sizes = np.bincount(respondents)
    firsts = np.cumsum(sizes) - sizes
    keys = [
        n_tokens[by_respondent[firsts]],
        np.bincount(respondents, n_tokens),
        np.bincount(respondents, n_words),
    ]
    strata = [part for size in np.unique(sizes) for part in _split(np.flatnonzero(sizes == size), keys)]
    members = np.concatenate(strata)
    return Strata(
        order=by_respondent[ranges(firsts[members], sizes[members])],
        starts=np.cumsum([0] + [sizes[stratum].sum() for stratum in strata]),
        sizes=np.array([sizes[stratum[0]] for stratum in strata]),
    )


def _split(members: NDArray, keys: list[NDArray]) -> Iterator[NDArray]:
    """Cut by the first key, from the top, where lengths are sparse; ties stay together for the next key."""
    if not keys or len(members) < 2 * _SMALLEST_STRATUM:
        yield members
        return
    members = members[np.argsort(-keys[0][members], kind="stable")]
    cuts = [0]
    for cut in np.flatnonzero(np.diff(keys[0][members])) + 1:
        if min(cut - cuts[-1], len(members) - cut) >= _SMALLEST_STRATUM:
            cuts.append(cut)
    for part in np.split(members, cuts[1:]):
        yield from _split(part, keys[1:])
