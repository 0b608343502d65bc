"""Corpora drawn from a known topic model."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from topicproof.python_udfs.corpus import Corpus

# Nonsense words that preprocessing leaves as they are.
WORDS = ["".join(letters) + "k" for letters in product("zvxq", "aeiou", "bdfglmnprt", "aeiou", "jwz")]


@dataclass
class Planted:
    corpus: Corpus
    shares: np.ndarray
    topic_terms: np.ndarray

    @property
    def token_lists(self):
        return [[WORDS[word] for word in words] for words in np.split(self.corpus.words, self.corpus.offsets[1:-1])]

    @property
    def documents(self):
        """Rows for `write_study`, with ids d0, d1 and so on."""
        return [{"doc_id": f"d{n}", "text": " ".join(tokens)} for n, tokens in enumerate(self.token_lists)]


def planted(k=4, n_docs=300, n_terms=200, length=30, alpha=0.2, beta=0.05, seed=0):
    """`length` is a mean, or one length per document. `alpha` is a number, or one per topic."""
    generator = np.random.default_rng(seed)
    shares = generator.dirichlet(np.broadcast_to(alpha, k), n_docs)
    topic_terms = generator.dirichlet(np.full(n_terms, beta), k)
    lengths = generator.poisson(length - 1, n_docs) + 1 if np.isscalar(length) else length
    documents = [generator.choice(n_terms, n, p=mix) for n, mix in zip(lengths, shares @ topic_terms, strict=True)]
    return Planted(Corpus.from_lengths(np.concatenate(documents), lengths, n_terms), shares, topic_terms)
