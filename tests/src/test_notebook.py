import numpy as np
import pytest

from support.planted import planted
from topicproof import InputError, fit_lda

TOKENS = planted(k=3, n_docs=100).token_lists


def test_one_model_per_run_with_a_row_per_document():
    models = fit_lda(iter([[], *TOKENS]), k=np.int64(3), runs=4, sweeps=60, alpha=0.2)
    assert len({model.log_likelihood for model in models}) == 4
    model = models[0]
    assert model.doc_topics.shape == (101, 3) and model.topic_terms.shape == (3, len(model.vocabulary))
    assert model.doc_topics.sum(axis=1) == pytest.approx(1, abs=1e-12)
    assert model.doc_topics[0] == pytest.approx(1 / 3)
    assert model.top_words(1)[0] == [model.vocabulary[model.topic_terms[0].argmax()]]
    assert model.infer([[*TOKENS[5], "unknown"]])[0] == pytest.approx(model.doc_topics[6], abs=0.1)


def test_the_worker_count_changes_nothing():
    one, two = (fit_lda(TOKENS, k=3, runs=3, sweeps=60, workers=workers) for workers in (1, 2))
    assert all(np.array_equal(a.doc_topics, b.doc_topics) for a, b in zip(one, two, strict=True))


@pytest.mark.parametrize(
    ("documents", "options", "cause"),
    [
        (["whole texts"], {}, "list of strings"),
        ([[1, 2]], {}, "list of strings"),
        ([[], []], {}, "no tokens"),
        (TOKENS, {"k": 1}, "fit_lda, k: "),
        (TOKENS, {"alpha": 0}, "fit_lda, alpha: "),
        (TOKENS, {"alpha": [0.1, 1]}, "one number"),
    ],
)
def test_bad_arguments_are_named(documents, options, cause):
    with pytest.raises(InputError, match=cause):
        fit_lda(documents, **options)
