from topicproof.dashboards.page import all_pages


def test_every_page_works_on_the_demo(visit, demo_dashboard):
    visitor = visit(demo_dashboard)
    for page in all_pages().values():
        visitor.open(page.title)
        assert visitor.main.locator(".tp-error").all_inner_texts() == [], page.title
