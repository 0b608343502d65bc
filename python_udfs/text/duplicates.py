"""Find texts that repeat another: exactly, as a retweet, or with changes too small to matter."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from topicproof.settings.text import Text

from .wording import by_block, matches, wording_of

_RETWEET = r"^(?:\W*rt\W{0,6}@\w+:?\s*)+"
# The last form is an ellipsis whose encoding was damaged.
_CUT = r"(?:…|\.\.\.|â€¦|\x{fffd}[?\x{fffd}]*)$"
_CUT_WITH_STUMP = r"(?:\s(?:h|ht|htt|https?|&\w*|[#@]))?\s*" + _CUT
# A cut retweet needs this many words to name its original, and more if several texts begin with them.
_FEWEST_WORDS, _FEWEST_IF_AMBIGUOUS = 5, 12


def find_repeats(texts: pa.Array, settings: Text) -> tuple[NDArray[np.int64], NDArray[np.object_]]:
    """For each text, the index of its original (its own if it is one), and the kind of repeat or None.

    An original is the first of its group, except that a tweet goes before its retweets and a whole retweet
    before a cut one.
    """
    places, kinds = np.arange(len(texts)), np.full(len(texts), None, object)
    if not settings.remove_duplicates or not len(texts):
        return places, kinds
    plain = by_block(_plain, texts).dictionary_encode()
    distinct, group = plain.dictionary, plain.indices.to_numpy()
    is_retweet = matches(distinct, _RETWEET) & settings.remove_retweets
    sources = _sources(distinct, is_retweet, settings)
    originals = _firsts(group)[sources][group]
    kinds[:] = "near duplicate"
    kinds[sources[group] == group] = "duplicate"
    kinds[is_retweet[group]] = "retweet"
    kinds[originals == places] = None
    return originals, kinds


def _plain(texts: pa.Array) -> pa.Array:
    lowered = pc.utf8_lower(pc.utf8_trim_whitespace(texts.fill_null("")))
    return pc.replace_substring_regex(lowered, r"[\s\pZ]{2,}|[\t-\r\x{a0}]", " ")


def _firsts(groups: NDArray) -> NDArray[np.int64]:
    return np.unique(groups, return_index=True)[1]


def _sources(texts: pa.Array, is_retweet: NDArray[np.bool_], settings: Text) -> NDArray[np.int64]:
    """The original of each of some distinct texts."""
    is_cut, places = is_retweet.copy(), np.arange(len(texts))
    if is_retweet.any():
        retweets = pc.replace_substring_regex(texts.filter(is_retweet), _RETWEET, "")
        is_cut[is_retweet] = matches(retweets, _CUT)
        texts = pc.replace_with_mask(texts, is_retweet, pc.replace_substring_regex(retweets, _CUT_WITH_STUMP, ""))
    # From here on texts are in order of precedence, so that the lowest number in a group is its original.
    order = np.lexsort((is_cut, is_retweet))
    encoded = by_block(lambda block: wording_of(block, settings), texts.take(order)).dictionary_encode()
    wordings, wording = encoded.dictionary, encoded.indices.to_numpy()
    firsts = order[_firsts(wording)]
    roots = _completed(wordings, is_cut[firsts])
    if settings.remove_near_duplicates:
        from .small_edits import edited_from

        roots = edited_from(wordings, roots == np.arange(len(roots)), settings)[roots]
    sources = np.empty_like(places)
    sources[order] = firsts[roots][wording]
    return sources if settings.remove_near_duplicates else np.where(is_retweet, sources, places)


def _completed(wordings: pa.Array, is_cut: NDArray[np.bool_]) -> NDArray[np.int64]:
    """For a cut wording the longer one that it begins, and for any other itself."""
    roots = np.arange(len(wordings))
    if not is_cut.any():
        return roots
    # In sorted order, the wordings that begin with a stump come directly after it.
    order = pc.sort_indices(wordings).to_numpy()
    places = np.flatnonzero(is_cut[order[:-1]])[::-1]
    place_of = np.argsort(order)
    for place in places:
        cut, longer = order[place], order[place + 1]
        stump = wordings[cut].as_py()
        n_words = stump.count(" ") + 1
        if n_words < _FEWEST_WORDS or not wordings[longer].as_py().startswith(stump):
            continue
        beyond = place_of[roots[longer]] + 1
        has_rival = beyond < len(order) and wordings[order[beyond]].as_py().startswith(stump)
        if n_words >= _FEWEST_IF_AMBIGUOUS or not has_rival:
            roots[cut] = roots[longer]
    return roots
