"""A run does the jobs whose inputs are new, and no others."""

import numpy as np
import pytest

from support.planted import planted
from support.studies import private_sql, run_stages, table_digests, write_study
from topicproof import InputError, fit_lda
from topicproof.warehouse import private_file

TRUTH = planted(k=3, n_docs=120)
DOCUMENTS = TRUTH.documents
CODES = [{"doc_id": f"d{n}", "code": f"c{topic}"} for n, topic in enumerate(TRUTH.shares.argmax(axis=1))]


def settings(k="[3]", runs=4, more=""):
    return f'{more}\n[models]\nk = {k}\nruns = {runs}\nsweeps = 40\n[codes]\npath = "codes.csv"\npermutations = 99\n'


@pytest.fixture
def study(tmp_path):
    study = write_study(tmp_path, settings(), documents=DOCUMENTS, codes=CODES)
    assert run_stages(study)["grid_models"] == 4
    return study


def rerun(study, toml=None, **tables):
    done = run_stages(write_study(study.folder, toml or settings(), **tables))
    return done["grid_models"], done["code_tests"]


def test_nothing_changed_redoes_nothing(study):
    assert not any(run_stages(study).values())


def test_more_runs_fit_only_the_new_ones(study):
    assert rerun(study, settings(runs=8)) == (4, 4)


def test_new_codes_refit_nothing(study):
    assert rerun(study, codes=[*CODES[:-1], {"doc_id": "d119", "code": "other"}]) == (0, 4)


def test_metadata_and_blank_records_refit_nothing(study):
    rows = [{"doc_id": "blank", "text": " ", "ward": "A"}] + [row | {"ward": "B"} for row in DOCUMENTS]
    assert rerun(study, documents=rows) == (0, 0)


def test_a_new_text_or_seed_refits(study):
    assert rerun(study, settings(more="seed = 2")) == (4, 4)
    assert rerun(
        study, settings(more="seed = 2"), documents=[*DOCUMENTS, {"doc_id": "new", "text": DOCUMENTS[0]["text"][:40]}]
    ) == (4, 4)


def test_results_of_settings_that_are_gone_leave(study, tmp_path_factory):
    later = "[models]\nk = 4\nruns = 4\nsweeps = 40\n"
    run_stages(write_study(study.folder, later))
    fresh = write_study(tmp_path_factory.mktemp("fresh"), later, documents=DOCUMENTS)
    run_stages(fresh)
    assert table_digests(private_file(study.folder)) == table_digests(private_file(fresh.folder))


def test_bad_input_costs_no_finished_fit(study):
    with pytest.raises(InputError, match=r"documents\.csv: no usable text \(120 no usable words\)"):
        rerun(study, documents=[row | {"text": "and the 12"} for row in DOCUMENTS])
    assert rerun(study, documents=DOCUMENTS) == (0, 0)


def test_one_respondent_may_have_written_everything(study):
    toml = '[documents]\npath = "documents.csv"\nrespondent = "writer"\n' + settings()
    assert rerun(study, toml, documents=[row | {"writer": "diarist"} for row in DOCUMENTS]) == (0, 4)
    assert private_sql(study, "from fitted.code_model_regressions").tjur_r2_cv.min() > 0.5


def test_an_unknown_preferred_model_is_refused(study):
    with pytest.raises(InputError, match=r'models\.preferred: there is no model "k3_r9" \(nearest'):
        rerun(study, settings().replace("sweeps", 'preferred = "k3_r9"\nsweeps'))


def test_every_record_is_modelled_or_has_its_reason(tmp_path):
    first = DOCUMENTS[0]["text"]
    odd = {
        "blank": "",
        "stop": "It is the one!",
        "short": first.split()[0],
        "again": f" {first.upper()} ",
        "stop2": "It is the one!",
    }
    rows = DOCUMENTS[:50] + [{"doc_id": name, "text": text} for name, text in odd.items()] + DOCUMENTS[50:]
    study = write_study(tmp_path, "[text]\nmin_tokens = 2\n", documents=rows)
    run_stages(study)
    found = private_sql(study, "from fitted.documents").set_index("doc_id")
    assert found.excluded_reason.dropna().to_dict() == {
        "blank": "blank",
        "stop": "no usable words",
        "short": "too few tokens",
        "again": "duplicate",
        "stop2": "no usable words",
    }
    assert found.duplicate_of.dropna().to_dict() == {"again": "d0"}
    assert found.doc[["again", "d0", "d49", "d50"]].tolist() == [0, 0, 49, 50]


def test_fit_lda_gives_the_studys_models(tmp_path):
    study = write_study(
        tmp_path, settings(more="[text]\nphrase_passes = 0\nmin_documents = 1"), documents=DOCUMENTS, codes=CODES
    )
    run_stages(study)
    stored = private_sql(study, "select shares from fitted.shares where model_id = 'k3_r2' order by doc")
    assert np.stack(stored.shares) == pytest.approx(fit_lda(TRUTH.token_lists, 3, 4, 40)[1].doc_topics, abs=1e-6)
