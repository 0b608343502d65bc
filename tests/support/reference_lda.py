"""LDA written plainly, as an oracle for the vectorised sampler."""

import numpy as np
from scipy.special import gammaln


def count_tables(corpus, topics, k):
    by_doc, by_term = np.zeros((corpus.n_docs, k)), np.zeros((corpus.n_terms, k))
    np.add.at(by_doc, (corpus.doc_of_token, topics), 1)
    np.add.at(by_term, (corpus.words, topics), 1)
    return by_doc, by_term


def _log_polya(counts, priors):
    priors = np.broadcast_to(priors, counts.shape)
    rows = gammaln(priors.sum(axis=1)) - gammaln((counts + priors).sum(axis=1))
    return rows.sum() + (gammaln(counts + priors) - gammaln(priors)).sum()


def log_joint(corpus, topics, k, alpha, beta):
    """ln p(words, topics). `alpha` is a number, one per topic, or one per document and topic."""
    by_doc, by_term = count_tables(corpus, topics, k)
    return _log_polya(by_doc, alpha) + _log_polya(by_term.T, beta)


def reference_sample(corpus, k, alpha, beta, sweeps, seed):
    """Each token's topic after the sweeps."""
    generator = np.random.default_rng(seed)
    topics = generator.integers(k, size=len(corpus.words))
    by_doc, by_term = count_tables(corpus, topics, k)
    totals, tokens = by_term.sum(axis=0), list(enumerate(zip(corpus.doc_of_token, corpus.words, strict=True)))
    for _ in range(sweeps):
        for token, (doc, term) in tokens:
            for table in (by_doc[doc], by_term[term], totals):
                table[topics[token]] -= 1
            cumulative = ((by_doc[doc] + alpha) * (by_term[term] + beta) / (totals + corpus.n_terms * beta)).cumsum()
            topics[token] = cumulative.searchsorted(generator.random() * cumulative[-1])
            for table in (by_doc[doc], by_term[term], totals):
                table[topics[token]] += 1
    return topics
