from playwright.sync_api import expect


def test_the_page_opens_on_the_guided_model_and_lists_its_documents(visit, demo_dashboard, demo_study):
    visitor = visit(demo_dashboard)
    visitor.open("Citations")
    most_cited = demo_study.sql(
        """
        select doc_id from citation_documents join models using (model_id)
        where origin = 'citation_prior' and is_representative and list = 'most cited' and topic = 1 and rank = 1
        """
    ).doc_id[0]
    visitor.main.get_by_role("tab", name="Most cited").click()
    expect(visitor.main.locator(".tp-document:visible").first).to_contain_text(most_cited)
    # The comparison, the flow, the words, the years, the funnel and the weights.
    expect(visitor.main.get_by_test_id("stVegaLiteChart")).to_have_count(6)
