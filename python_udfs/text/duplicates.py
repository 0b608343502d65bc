"""Find texts that repeat an earlier one."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from topicproof.settings.text import Text


def find_repeats(texts: pa.Array, settings: Text) -> tuple[NDArray[np.int64], NDArray[np.object_]]:
    """For each text, the index of its original (its own if it is one), and the kind of repeat or None."""
    originals = np.arange(len(texts))
    if settings.remove_duplicates:
        plain = pc.replace_substring_regex(pc.utf8_lower(pc.utf8_trim_whitespace(texts)), r"\s\s+|[\t-\r]", " ")
        groups = plain.dictionary_encode().indices.to_numpy()
        originals = np.unique(groups, return_index=True)[1][groups]
    return originals, np.where(originals == np.arange(len(texts)), None, np.array("duplicate", object))
