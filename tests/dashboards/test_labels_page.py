"""Two people label one study in a browser. The study is then refitted."""

import numpy as np
from playwright.sync_api import expect

from support.browser import served
from support.planted import planted
from support.studies import write_study

MARKUP = "=<b>Pay</b> **now** ![x](x.png) <img src=x.png>"
DOCUMENTS = planted(k=4).documents


def write(folder, seed):
    return write_study(folder, f"seed = {seed}\n[models]\nk = 4\nruns = 1\nsweeps = 200\n", documents=DOCUMENTS)


def propose(visitor, name, label):
    visitor.open("Labels")
    visitor.main.get_by_label("Your name").fill(name)
    visitor.page.keyboard.press("Enter")
    field = visitor.main.get_by_label("Your label for topic 1")
    expect(field).to_have_value("")
    visitor.settle()
    assert "Pay" not in visitor.main.inner_html()
    field.fill(label)
    visitor.main.get_by_role("button", name="Save and go on").click()
    expect(visitor.main).to_contain_text("You have labelled 1 of 4")
    expect(visitor.main.get_by_label("Your label for topic 2")).to_have_value("")


def test_labels_are_independent_then_agreed_shown_as_text_and_offered_after_a_refit(tmp_path, visit):
    study = write(tmp_path, seed=1)
    study.run(quiet=True)
    with served(tmp_path) as address:
        propose(visit(address), "Ann", MARKUP)
        visitor = visit(address)
        propose(visitor, "Bo", "Wages")
        visitor.main.get_by_label("Your label for topic 2").fill("Food")
        visitor.page.keyboard.press("Enter")
        expect(visitor.main).to_contain_text("You have labelled 2 of 4")

        visitor.main.get_by_text("Agree on final labels").click()
        expect(visitor.main).to_contain_text(f"Ann: {MARKUP}")
        expect(visitor.main).to_contain_text("Bo: Wages")
        visitor.main.get_by_label("Final label for topic 1").fill(MARKUP)
        visitor.main.get_by_role("button", name="accept the suggestions").click()
        expect(visitor.main).to_contain_text("The labels are saved")
        expect(visitor.main).not_to_contain_text("The labels are saved")
        visitor.open("Topics")
        expect(visitor.main).to_contain_text("1: =<b>Pay</b> **now**")
        assert not any("x.png" in url for url in visitor.requests)
        assert study.sql("select name from topics order by topic").name.tolist()[:2] == [f"1: {MARKUP}", "2: Food"]
        assert "2 of the 4 topics of k4_r1 have a final label." in study.findings()
        agreement = study.arrow("select n_labellers, is_unanimous from label_agreement where topic = 1").to_pylist()
        assert agreement == [{"n_labellers": 2, "is_unanimous": False}]

        shares = "select doc_id, topic, share from document_topics"
        before = study.sql(shares).pivot_table("share", "doc_id", "topic")[1]
        file = tmp_path / "topic_labels.csv"
        content = file.read_bytes() + b"k4_r1,3,Typed,,,\nk4_r9,1,Mistyped,,,\n"
        file.write_bytes(content)
        findings = " ".join(write(tmp_path, seed=2).run(quiet=True).findings)
        assert file.read_bytes() == content
        assert study.sql("from topics where label is not null").empty
        assert "Labels for an earlier fit are kept" in findings
        assert "row 8: there is no such model" in findings
        match = np.argmax(study.sql(shares).pivot_table("share", "doc_id", "topic").corrwith(before)) + 1

        visitor.open("Labels")
        visitor.main.get_by_text("Agree on final labels").click()
        field = visitor.main.get_by_label(f"Final label for topic {match}")
        expect(field).to_have_attribute("placeholder", f"Suggested: {MARKUP}")
