"""Citations with a known link to planted topics."""

import numpy as np


def planted_links(shares, on_topic, per_document=3, seed=0):
    """Distinct (citing, cited) numbers, and the same as rows for `write_study`.

    A citation leads to a document of the same main topic with chance `on_topic`, and otherwise to any document.
    """
    generator, topics = np.random.default_rng(seed), shares.argmax(axis=1)
    citing = np.repeat(np.arange(len(topics)), per_document)
    alike = [generator.choice(np.flatnonzero(topics == topics[doc])) for doc in citing]
    anywhere = generator.integers(len(topics), size=len(citing))
    cited = np.where(generator.random(len(citing)) < on_topic, alike, anywhere)
    links = np.unique(np.column_stack([citing, cited])[citing != cited], axis=0)
    return links, [{"citing_id": f"d{a}", "cited_id": f"d{b}"} for a, b in links]
