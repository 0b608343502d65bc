"""Ways to see a sentence as a vector. Each finds likeness that the others miss, and all grow with the text alone."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from ..corpus import Corpus
from .terms import SentenceTerms, polarity_of

Floats = NDArray[np.floating]

_DIMENSIONS = 100
_MOST_CONTEXT_TERMS = 20_000
_LONGEST_CONTEXT = 100  # distinct terms; pairs grow with the square of a sentence's length
_BLOCK = 10_000


@dataclass(frozen=True)
class View:
    """Sentence i is `rows[i] @ basis`, or `rows[i]` without a basis. The product is never held whole."""

    rows: sparse.csr_array | Floats
    basis: sparse.csr_array | None
    squared_lengths: Floats
    weight: float = 1.0

    def products(self, weights: Floats) -> Floats:
        """Each sentence's inner product with each column's weighted sum of sentences."""
        sums = self.rows.T @ weights.astype(self.rows.dtype)
        return self.rows @ (sums if self.basis is None else self.basis @ (self.basis.T @ sums))


def presence(corpus: Corpus) -> sparse.csr_array:
    return corpus.term_counts().sign()


def _idf(n_holding: Floats, n_sentences: int) -> Floats:
    """0 for what one sentence alone holds: it makes that sentence like no other."""
    return (np.log((n_sentences + 1) / (n_holding + 0.5)) * (n_holding > 1)).astype(np.float32)


def _scaled(rows: sparse.csr_array, basis: sparse.csr_array | None, power: float) -> View:
    """Each sentence divided by its length to this power."""
    blocks = (rows[start : start + _BLOCK] for start in range(0, rows.shape[0], _BLOCK))
    squares = np.concatenate([(block if basis is None else block @ basis).power(2).sum(axis=1) for block in blocks])
    scale = np.where(squares > 0, squares, 1) ** (-power / 2)
    return View(sparse.diags_array(scale).tocsr() @ rows, basis, squares * scale**2)


def weighted_terms(terms: SentenceTerms) -> sparse.csr_array:
    """TF-IDF in which praise and blame count for little: "excellent" is said of every theme."""
    held = presence(terms.corpus)
    weights = _idf(held.sum(axis=0), held.shape[0])
    for term in np.flatnonzero(weights):
        weights[term] *= 1 - 0.9 * abs(polarity_of(terms.vocabulary[term], terms.language))
    return held @ sparse.diags_array(weights).tocsr()


def term_view(weighted: sparse.csr_array) -> View:
    """Half-normalised, so that a long sentence on two themes can score on both."""
    return _scaled(weighted, None, 0.5)


def spelling_view(terms: SentenceTerms) -> View:
    """Runs of 3 to 5 letters of every word, which join misspellings, compounds and derived words."""
    held = presence(terms.words)
    runs = CountVectorizer(analyzer="char_wb", ngram_range=(3, 5), binary=True, dtype=np.float32)
    pieces = sparse.csr_array(runs.fit_transform(terms.lemmas))
    n_holding = np.minimum(held.sum(axis=0) @ pieces, held.shape[0])
    return _scaled(held, pieces @ sparse.diags_array(_idf(n_holding, held.shape[0])).tocsr(), 1.0)


def context_vectors(weighted: sparse.csr_array, seed: int) -> Floats:
    """Unit vectors that are close where terms keep the same company: an SVD of positive mutual information."""
    usual = np.argsort(-weighted.sign().sum(axis=0), kind="stable")[:_MOST_CONTEXT_TERMS]
    weighted = weighted[:, np.sort(usual)]
    held = weighted.sign()[np.diff(weighted.indptr) <= _LONGEST_CONTEXT]
    pairs = (held.T @ held).tocoo()
    totals = pairs.sum(axis=1).astype(float)
    if not pairs.nnz:
        return np.zeros((weighted.shape[0], 1), np.float32)
    smoothed = totals**0.75
    information = np.log(pairs.data * smoothed.sum() / totals[pairs.row] / smoothed[pairs.col])
    matrix = sparse.csr_array((np.maximum(information, 0).astype(np.float32), pairs.coords), pairs.shape)
    left, values, _ = randomized_svd(normalize(matrix), min(_DIMENSIONS, len(usual)), random_state=seed % 2**32)
    return centred(normalize(weighted) @ normalize(left * np.sqrt(values)))


def centred(vectors: Floats) -> Floats:
    """Unit vectors less what all have in common. An empty sentence stays at zero."""
    is_filled = np.linalg.norm(vectors, axis=1, keepdims=True) > 1e-3
    unit = normalize(vectors) * is_filled
    return normalize(unit - unit.mean(axis=0) * is_filled).astype(np.float32)


def dense_view(vectors: Floats, weight: float = 1.0) -> View:
    return View(vectors, None, np.einsum("ij,ij->i", vectors, vectors), weight)
