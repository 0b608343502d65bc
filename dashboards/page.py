"""What a page declares."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, get_args

from topicproof.discovery import modules_of

from .needs import Needs
from .warehouse import Warehouse

Group = Literal["Study", "Topics", "Evidence", "Models"]


@dataclass(frozen=True)
class Page:
    """`group` and `order` give the place in the navigation, where the lowest order comes first.

    Study holds the inputs, Topics what the topics are, Evidence whether they hold up, and Models the choice among
    models. `how_to_read` is Markdown: its first paragraph stands under the title, and the rest unfolds.
    """

    title: str
    group: Group
    order: int
    how_to_read: str
    show: Callable[[Warehouse], None]
    needs: Needs | None = None


def all_pages() -> dict[str, Page]:
    """Every page by its address, in the order of the navigation."""
    found = {module.__name__.rpartition(".")[2]: module.PAGE for module in modules_of(f"{__package__}.pages")}
    return dict(sorted(found.items(), key=lambda item: (get_args(Group).index(item[1].group), item[1].order)))
