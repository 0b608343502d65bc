import numpy as np
import pytest

from support.planted import planted
from support.studies import private_sql, run_stages, write_study
from topicproof.errors import InputError
from topicproof.python_udfs.jobs import late_tokens

SETTINGS = '[models]\nk = [4]\nruns = 1\nsweeps = 200\n[late_documents]\npath = "late.csv"\n'
TRUTH = planted(n_docs=400)
CORPUS, LATE = TRUTH.documents[:300], TRUTH.documents[300:]


def late_shares(study):
    rows = private_sql(study, "select doc_id, shares from fitted.late_shares")
    return {row.doc_id: list(row.shares) for row in rows.itertuples()}


def test_late_documents_get_their_planted_shares_whatever_the_batch(tmp_path, monkeypatch):
    monkeypatch.setattr(late_tokens, "BATCH_SIZE", 10)
    study = write_study(tmp_path, SETTINGS, documents=CORPUS, late=LATE[1:])
    assert run_stages(study)["late_shares"] > 5
    first = late_shares(study)
    found = np.array([first[row["doc_id"]] for row in LATE[1:]])
    assert np.corrcoef(TRUTH.shares[301:].T, found.T)[:4, 4:].max(axis=1).min() > 0.9

    write_study(tmp_path, SETTINGS, late=LATE)
    jobs = run_stages(study)
    assert (jobs["grid_models"], jobs["late_tokens"], jobs["late_shares"]) == (0, 1, 1)

    write_study(tmp_path, SETTINGS, late=LATE[:0:-7])
    run_stages(study)
    assert late_shares(study) == {row["doc_id"]: first[row["doc_id"]] for row in LATE[:0:-7]}

    write_study(tmp_path, SETTINGS, late=[{"doc_id": "x", "text": ""}])
    run_stages(study)
    assert private_sql(study, "from fitted.late_tokens")["excluded_reason"].tolist() == ["blank"]

    (tmp_path / "late.csv").write_text("doc_id,text\n")
    run_stages(study)
    assert late_shares(study) == {}


def test_an_id_of_the_corpus_is_refused_before_any_fitting(tmp_path):
    study = write_study(tmp_path, SETTINGS, documents=CORPUS, late=[LATE[0], CORPUS[7]])
    with pytest.raises(InputError, match=r'late\.csv: the id "d7" is also in documents\.csv\. 1 of 2'):
        run_stages(study)
    assert private_sql(study, "from fitted.models").empty


def test_the_late_file_is_read_like_the_corpus(tmp_path):
    def rows(documents):
        return [{"answer": row["text"], "secret": "s", "site": "north"} for row in documents]

    documents = '[documents]\npath = "documents.csv"\ntext = "answer"\nleave_out = ["secret"]\n'
    study = write_study(tmp_path, SETTINGS + documents, documents=rows(CORPUS), late=rows(LATE[:1]))
    run_stages(study)
    found = private_sql(study, "select doc_id, text, metadata from raw.late_documents")
    assert found.to_numpy().tolist() == [["late-row-2", LATE[0]["text"], {"site": "north"}]]


def test_a_late_survey_export_has_the_corpus_s_open_questions(tmp_path):
    def export(documents):
        header = [
            {"ResponseId": "Response ID", "Q1": "Why?", "Q2": "How often?"},
            dict.fromkeys(["ResponseId", "Q1", "Q2"], '{"ImportId":"QID"}'),
        ]
        return header + [
            {"ResponseId": row["doc_id"], "Q1": row["text"], "Q2": "About once a week"} for row in documents
        ]

    study = write_study(tmp_path, SETTINGS, documents=export(CORPUS), late=export(LATE[:1]))
    run_stages(study)
    assert list(late_shares(study)) == ["d300"]
