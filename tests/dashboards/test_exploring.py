"""What a reader does on the pages."""

import csv
import io
from pathlib import Path

from playwright.sync_api import expect


def download(visitor, name):
    with visitor.page.expect_download() as started:
        visitor.main.locator(f".st-key-{name.replace('.', '-')} button:visible").click()
    assert started.value.suggested_filename == name
    return Path(started.value.path()).read_bytes()


def test_a_cell_leads_to_its_documents_and_each_to_its_page(visit, demo_dashboard, demo_study):
    (match,) = demo_study.arrow(
        "from code_matches semi join (from models where is_preferred) using (model_id) where code = 'Pay'"
    ).to_pylist()
    shares = demo_study.sql(
        """
        select doc_id, text from document_topics inner join documents using (doc_id)
        where model_id = ? and topic = ? and excluded_reason is null order by share desc, doc_id
        """,
        match["model_id"],
        match["best_topic"],
    )
    with (demo_study.folder / "codes.csv").open() as file:
        coded = shares[shares.doc_id.isin({row["doc_id"] for row in csv.DictReader(file) if row["code"] == "Pay"})]
    visitor = visit(demo_dashboard)
    visitor.open("Codes and topics")

    cell = f'.mark-rect path[aria-label*="Code: Pay;"][aria-label*="Topic: {match["best_topic"]}:"]'
    visitor.main.locator(cell).click(force=True)

    links = visitor.main.locator(".tp-documents").first.get_by_role("link")
    expect(links).to_have_text(coded.doc_id[:20].tolist())
    expect(visitor.main).to_contain_text(f"higher where the code applies: Tjur R² {match['tjur_r2']:.3f}")
    visitor.settle()
    saved = csv.DictReader(io.StringIO(download(visitor, "documents_with_the_code.csv").decode("utf-8-sig")))
    assert [row["text"] for row in saved] == coded.text[:20].tolist()
    assert download(visitor, "codes_by_topics.png").startswith(b"\x89PNG")

    visitor.page.goto(f"{demo_dashboard}/{links.first.get_attribute('href')}")
    expect(visitor.main.locator(".tp-heading")).to_have_text(coded.doc_id.iloc[0])
    expect(visitor.main).to_contain_text(coded.text.iloc[0])


def test_a_bar_opens_its_topic_and_the_chosen_model_follows_the_reader(visit, demo_dashboard, demo_study):
    first = demo_study.sql("select doc_id from topic_documents where model_id = 'k9_r1' and topic = 8 order by rank")
    visitor = visit(demo_dashboard)
    visitor.open("Topics")
    visitor.choose("Model", "k9_r1")
    visitor.main.locator('.mark-rect path[aria-label*="Topic: 8:"]').click()
    expect(visitor.main.locator(".tp-documents").get_by_role("link")).to_have_text(first.doc_id.tolist())

    visitor.open("Codes and topics")
    expect(visitor.main.locator(".mark-rect.role-mark").first.locator("path")).to_have_count(7 * 9)
    visitor.choose("Show", "Miner")
    expect(visitor.main).to_contain_text("better than topics fitted to noise")


def test_search_finds_an_excluded_record_and_says_why(visit, demo_dashboard):
    visitor = visit(demo_dashboard)
    visitor.open("Documents")
    search = visitor.main.get_by_role("textbox", name="Search")
    search.fill("a050")
    search.press("Enter")
    expect(visitor.main).to_contain_text("Left out of fitting and tests: duplicate. It carries the shares of A043.")
    search.fill("%'; _")
    search.press("Enter")
    expect(visitor.main).to_contain_text("No document matches.")
