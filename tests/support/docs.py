"""The manual's pages, so that tests can run what they show."""

import re
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]


def code_blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (CHECKOUT / page).read_text(encoding="utf-8"), re.M | re.S)
