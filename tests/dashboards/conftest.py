import pytest

from support.browser import Visitor, find_chromium, headless_chromium, served


@pytest.fixture(scope="session")
def chromium():
    if not find_chromium():
        pytest.skip("Put chromium or google-chrome on the PATH.")
    with headless_chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def demo_dashboard(chromium, demo_study):
    """The address of the example study's dashboard. To change a study, serve a copy with `served`."""
    with served(demo_study.folder) as address:
        yield address


@pytest.fixture
def visit(chromium):
    """Gives a `Visitor` for an address, and checks afterwards that it asked no other host for anything."""
    visitors = []

    def new_visitor(address):
        visitors.append(Visitor(chromium, address))
        return visitors[-1]

    yield new_visitor
    for visitor in visitors:
        visitor.page.close()
        assert visitor.foreign_requests == []
