"""A text's wording: its words in order, without the marks and links that copies of it vary in."""

from collections.abc import Callable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from topicproof.settings.text import Text

_BLOCK_BYTES = 2 << 20
_LINK = r"^(?:https?:|www\.|pic\.twitter\.com/)"
# Brackets, signs and emoji stay, since ":(" is not ":)" and "-1" is not "1".
_MARKS = (
    (r"&amp;", "&"),
    (r"['‘’`´]", ""),
    (r"^[-–—|]+$|^[.,!?\"“”„«»…#\x{fffd}]+([^\d]|$)", r"\1"),
    (r"[.,!?:;\"“”«»…\x{fffd}]+$", ""),
    (r"(\pL)[-–—.,!?…]+#?(\pL)", r"\1 \2"),
)
# A shorter text is mostly about its link.
_WORDS_BESIDE_LINK = 5


def matches(texts: pa.Array, pattern: str) -> NDArray[np.bool_]:
    return pc.match_substring_regex(texts, pattern).to_numpy(zero_copy_only=False)


def blocks_of(texts: pa.Array) -> Iterator[pa.Array]:
    """Slices of a few megabytes, which keep the arrays with an entry per word small."""
    size = max(1, _BLOCK_BYTES * len(texts) // max(texts.nbytes, 1))
    return (texts.slice(start, size).cast(pa.large_string()) for start in range(0, len(texts), size))


def by_block(function: Callable[[pa.Array], pa.Array], texts: pa.Array) -> pa.Array:
    return pa.concat_arrays([function(block) for block in blocks_of(texts)])


def wording_of(texts: pa.Array, settings: Text) -> pa.Array:
    """Texts must be in lower case with single spaces. One that has no words stays as it is."""
    split = pc.split_pattern(pc.replace_substring_regex(texts, r" via @\w+$", ""), " ")
    chunks = split.flatten().dictionary_encode()
    words, which, offsets = chunks.dictionary, chunks.indices.to_numpy(), split.offsets.to_numpy()
    is_marked = ~pc.utf8_is_alnum(words).to_numpy(zero_copy_only=False)
    is_link = matches(words, _LINK) & settings.remove_addresses
    marked = words.filter(is_marked & ~is_link)
    for pattern, replacement in _MARKS:
        marked = pc.replace_substring_regex(marked, pattern, replacement)
    words = pc.replace_with_mask(words, is_marked & ~is_link, marked)

    keep = ((pc.binary_length(words).to_numpy() > 0) & ~is_link)[which]
    is_short = np.add.reduceat(keep, offsets[:-1], dtype=np.int64) < _WORDS_BESIDE_LINK
    keep |= is_link[which] & np.repeat(is_short, np.diff(offsets))
    ends = np.concatenate([[0], np.add.reduceat(keep, offsets[:-1], dtype=np.int64).cumsum()])
    kept = pa.LargeListArray.from_arrays(ends, words.take(which[keep]))
    return pc.if_else(np.diff(ends) > 0, pc.binary_join(kept, pa.scalar(" ", pa.large_string())), texts)
