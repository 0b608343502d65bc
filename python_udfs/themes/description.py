"""What a set of themes looks like: keywords, names, a tree and a map. Both methods end here."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse, special
from scipy.cluster.hierarchy import linkage, to_tree
from scipy.spatial.distance import pdist, squareform
from sklearn.manifold import smacof

from .discovery import centres_of
from .views import Floats

_KEYWORDS, _NAME_WORDS = 10, 3
# A rare word that is used once says little about a theme.
_CHANCE_USES = 0.8
_MOST_MAPPED = 2_000
_MAP_SOFTNESS, _OWN_PULL = 0.15, 0.6


@dataclass(frozen=True)
class Found:
    """A method's themes: the columns of `members`, whose rows are sentences. New themes have no name yet.

    `rows` has a row per member, with its `row`, `column`, score and phrase. `tree` joins the columns that
    are listed in `leaves`, as SciPy's linkage does.
    """

    names: Sequence[str | None]
    members: sparse.csr_array
    rows: pa.Table
    vectors: Floats
    notes: list[str]
    tree: Floats | None = None
    leaves: Sequence[Sequence[int]] = ()


def top_terms(counts: sparse.csr_array, members: sparse.csr_array) -> list[tuple[NDArray, NDArray]]:
    """For each theme its contrastive terms, and its most frequent ones, which is what a one-topic LDA gives.

    A term's contrast is its part in the divergence of the theme's terms from those of all sentences.
    """
    overall = counts.sum(axis=0) / max(counts.sum(), 1)
    by_theme, found = (members.T @ counts).tocsr().sorted_indices(), []
    for start, end in zip(by_theme.indptr[:-1], by_theme.indptr[1:], strict=True):
        terms, uses = by_theme.indices[start:end], by_theme.data[start:end]
        contrasts = (uses - _CHANCE_USES) * np.log(uses / uses.sum() / overall[terms])
        contrast, frequent = (terms[np.argsort(-merit, kind="stable")[:_KEYWORDS]] for merit in (contrasts, uses))
        found.append((contrast, frequent))
    return found


def named(names: Sequence[str | None], keywords: Sequence[Sequence[str]]) -> list[str]:
    """New themes are called by their keywords."""
    seen: Counter[str] = Counter(name for name in names if name)
    given = []
    for name, words in zip(names, keywords, strict=True):
        if name is None:
            stem = f"New: {', '.join(words[:_NAME_WORDS])}"
            seen[stem] += 1
            name = stem if seen[stem] == 1 else f"{stem} ({seen[stem]})"
        given.append(name)
    return given


def tree_nodes(found: Found, names: Sequence[str]) -> list[dict[str, object]]:
    """The dendrogram, a row per node. Leaves stand at places 0, 1, 2 ..."""
    tree, leaves = found.tree, found.leaves
    if tree is None:
        leaves = [[int(column)] for column in np.flatnonzero(found.members.sum(axis=0))]
        if len(leaves) < 2:
            return []
        tree = linkage(centres_of(found.vectors, found.members)[np.ravel(leaves)], "ward")
    order = to_tree(tree).pre_order()
    places, heights = [float(order.index(leaf)) for leaf in range(len(leaves))], [0.0] * len(leaves)
    parents: dict[int, int] = {}
    for left, right, height, _ in tree:
        parents |= {int(left): len(places), int(right): len(places)}
        places.append((places[int(left)] + places[int(right)]) / 2)
        heights.append(height)
    labels = dict(enumerate(" + ".join(names[column] for column in leaf) for leaf in leaves))
    return [
        {"node": node, "parent": parents.get(node), "height": height, "place": place, "theme": labels.get(node)}
        for node, (place, height) in enumerate(zip(places, heights, strict=True))
    ]


def map_points(found: Found, seed: int) -> tuple[NDArray[np.integer], Floats]:
    """A sample of the sentences that have a theme, each placed between the themes that it resembles."""
    used = np.flatnonzero(found.members.sum(axis=0))
    if len(used) < 2:
        return np.array([], int), np.zeros((0, 2))
    centres, generator = centres_of(found.vectors, found.members)[used], np.random.default_rng(seed)
    distances = squareform(pdist(centres) ** 3 + 1e-6)
    places, _ = smacof(distances / distances.max(), n_init=2, max_iter=100, eps=1e-4, random_state=seed % 2**32)
    rows = np.sort(generator.permutation(np.flatnonzero(found.members.sum(axis=1)))[:_MOST_MAPPED])
    own = found.members[rows].toarray()[:, used]
    resemblance = special.softmax(found.vectors[rows] @ centres.T / _MAP_SOFTNESS, axis=1)
    pull = _OWN_PULL * own / own.sum(axis=1, keepdims=True) + (1 - _OWN_PULL) * resemblance
    return rows, pull @ places + generator.normal(0, 0.01, (len(rows), 2))
