"""New themes among the sentences that no seed theme took."""

import warnings

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from threadpoolctl import threadpool_limits

from .views import Floats, centred

_DIMENSIONS = 100
_MOST_FITTED = 20_000
# Cosines: of a sentence with its theme's centre, and of two centres that are one theme.
_LEAST_MEMBER, _SAME_THEME = 0.5, 0.4
_REFINEMENTS = 3


def usual_count(n_sentences: int) -> int:
    return int(np.clip(round(np.sqrt(n_sentences / 2)), 2, 50))


def sentence_vectors(weighted: sparse.csr_array, others: list[Floats], seed: int) -> Floats:
    """Latent semantic vectors of the terms, beside other unit vectors of the same sentences."""
    unit = normalize(weighted)
    _, _, axes = randomized_svd(unit, min(_DIMENSIONS, *unit.shape), random_state=seed % 2**32)
    return normalize(np.hstack([centred(unit @ axes.T), *others]))


def centres_of(vectors: Floats, members: sparse.csr_array) -> Floats:
    """The direction of each column's members."""
    return normalize(members.T.astype(vectors.dtype) @ vectors)


def membership(clusters: NDArray[np.integer]) -> sparse.csr_array:
    """An (n_sentences, n_clusters) matrix of the clusters that have members, in order. -1 is no cluster."""
    rows = np.flatnonzero(clusters >= 0)
    used, columns = np.unique(clusters[rows], return_inverse=True)
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), (len(clusters), len(used)))


def _nearest(vectors: Floats, centres: Floats) -> NDArray[np.integer]:
    cosines = vectors @ centres.T
    return np.where(cosines.max(axis=1) >= _LEAST_MEMBER, cosines.argmax(axis=1), -1)


def find_clusters(vectors: Floats, most: int | None, seed: int) -> NDArray[np.integer]:
    """Each sentence's cluster, or -1.

    K-means gives every sentence a cluster, and so makes large clusters of sentences with nothing in common.
    Here a cluster keeps only those near its centre, and clusters with like centres are joined.
    """
    none, filled = np.full(len(vectors), -1), np.flatnonzero(vectors.any(axis=1))
    if len(filled) < 2 or most == 0:
        return none
    sample = vectors[np.random.default_rng(seed).permutation(filled)[:_MOST_FITTED]]
    # OpenMP's limit holds for one thread only, and k-means rounds differently with more.
    with threadpool_limits(1, "openmp"), warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        means = KMeans(min(most or usual_count(len(filled)), len(sample)), n_init=3, random_state=seed % 2**32)
        centres = normalize(means.fit(sample).cluster_centers_)
    for _ in range(_REFINEMENTS):
        members = membership(_nearest(sample, centres))
        if not members.nnz:
            return none
        centres = centres_of(sample, members)
    joined = fcluster(linkage(centres, "average", "cosine"), 1 - _SAME_THEME, "distance") if len(centres) > 1 else [0]
    clusters = np.append(joined, -1)[_nearest(vectors, centres)]
    sizes = np.bincount(clusters + 1)
    return np.where(sizes[clusters + 1] > 1, clusters, -1)


def with_remainders(
    vectors: Floats, is_possible: NDArray[np.bool_], is_given: NDArray[np.bool_], clusters: NDArray[np.integer]
) -> tuple[NDArray[np.bool_], NDArray[np.integer]]:
    """A cluster that lies within a seed theme is what the seeds missed of it, and no new theme.

    Such a cluster is dissolved, and its sentences join the theme where `is_possible`.
    """
    members = membership(clusters)
    if not members.nnz:
        return is_given, clusters
    cosines = centres_of(vectors, members) @ centres_of(vectors, sparse.csr_array(is_given)).T
    is_within = (cosines >= _SAME_THEME) & (cosines == cosines.max(axis=1, keepdims=True))
    joining = members @ is_within > 0
    return is_given | (joining & is_possible), np.where(joining.any(axis=1), -1, clusters)
