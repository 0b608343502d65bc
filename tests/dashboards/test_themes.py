from playwright.sync_api import expect


def test_a_theme_shows_its_sentences_with_the_phrase_marked_and_gives_a_workbook(visit, demo_dashboard):
    visitor = visit(demo_dashboard)
    visitor.open("Themes")
    visitor.choose("Theme", "Pay")
    expect(visitor.main.locator(".tp-document mark").filter(has_text="salary").first).to_be_visible()
    with visitor.page.expect_download() as download:
        visitor.main.get_by_role("button", name="Workbook").click()
    assert download.value.path().read_bytes().startswith(b"PK")
