"""The [compare] section. Comparisons run without it, whenever there are two models."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from .base import Section

Similarity = Annotated[float, Field(ge=0, le=1)]

# The measures have different scales. Each pair cuts the tree into metatopics and into their groups.
_THRESHOLDS = {"correlation": (0.5, 0.1), "cosine": (0.6, 0.25), "proximity": (0.5, 0.3)}


class Compare(Section):
    models: Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)] = []
    measure: Literal["correlation", "cosine", "proximity"] = "correlation"
    floor: Similarity = 0.3
    kept_floor: Similarity = 0.5
    same_topic: Similarity = 0.8
    threshold: Similarity = _THRESHOLDS["correlation"][0]
    group_threshold: Similarity = _THRESHOLDS["correlation"][1]
    level: Annotated[float, Field(gt=0, lt=1)] = 0.05
    max_documents: Annotated[int, Field(ge=100, strict=True)] = 50_000

    @model_validator(mode="before")
    @classmethod
    def _suit_thresholds_to_measure(cls, given: Any) -> Any:
        if not isinstance(given, dict) or str(given.get("measure")) not in _THRESHOLDS:
            return given
        return dict(zip(("threshold", "group_threshold"), _THRESHOLDS[given["measure"]], strict=True)) | given
