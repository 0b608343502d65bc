"""The [groups] section. Without it, a study uses these defaults."""

from typing import Annotated, Literal

from pydantic import Field

from .base import OneOrMore, Section

Period = Literal["decade", "year", "quarter", "month", "week", "day"]


class Groups(Section):
    by: OneOrMore[str] | None = None
    automatic: bool = True
    bands: dict[str, OneOrMore[float]] = {}
    period: Period | None = None
    min_size: Annotated[int, Field(ge=2, strict=True)] = 5
    level: Annotated[float, Field(ge=0.5, lt=1)] = 0.95
