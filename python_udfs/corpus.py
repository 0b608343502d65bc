"""Documents as numbered terms."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def ranges(starts: NDArray, lengths: NDArray) -> NDArray[np.int64]:
    """The concatenation of arange(start, start + length) for each pair."""
    return np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())


@dataclass(frozen=True, eq=False)
class Corpus:
    """Document d is `words[offsets[d]:offsets[d + 1]]`, and may be empty."""

    words: NDArray[np.int32]
    offsets: NDArray[np.int64]
    n_terms: int

    @classmethod
    def from_lengths(cls, words: ArrayLike, lengths: ArrayLike, n_terms: int) -> Self:
        offsets = np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])
        return cls(np.array(words, dtype=np.int32), offsets, n_terms)

    @property
    def n_docs(self) -> int:
        return len(self.offsets) - 1

    @property
    def lengths(self) -> NDArray[np.int64]:
        return np.diff(self.offsets)

    @property
    def doc_of_token(self) -> NDArray[np.int32]:
        return np.repeat(np.arange(self.n_docs, dtype=np.int32), self.lengths)

    def select_documents(self, rows: NDArray) -> Self:
        """The documents at some indices, or under a mask, with the same term numbers."""
        lengths = self.lengths[rows]
        return self.from_lengths(self.words[ranges(self.offsets[:-1][rows], lengths)], lengths, self.n_terms)

    def select_tokens(self, keep: NDArray[np.bool_]) -> Self:
        """The same documents with only the tokens under a mask."""
        kept_before = np.concatenate([[0], np.cumsum(keep)])
        return type(self)(self.words[keep], kept_before[self.offsets], self.n_terms)

    def term_counts(self) -> "csr_array":
        """An (n_docs, n_terms) matrix."""
        from scipy.sparse import csr_array

        ones = np.ones(len(self.words), np.float32)
        counts = csr_array((ones, self.words, self.offsets), shape=(self.n_docs, self.n_terms), copy=True)
        counts.sum_duplicates()
        return counts
