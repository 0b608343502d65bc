"""Writing a REFI-QDA project, for NVivo, ATLAS.ti, MAXQDA and others."""

import re
import uuid
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring
from zipfile import ZIP_DEFLATED, ZipFile

CodePath = tuple[str, ...]

_NAMESPACE = "urn:QDA-XML:project:1.0"
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_NAME_CHARACTERS = 80


class Source(NamedTuple):
    doc_id: str
    text: str
    metadata: Mapping[str, str]


class Code(NamedTuple):
    """`path` runs from the outermost parent to the code's own name. A parent that is not listed is a folder."""

    path: CodePath
    description: str | None = None


class Coding(NamedTuple):
    """Offsets count code points from 0, and `end` is exclusive. Without them, the whole source is coded."""

    doc_id: str
    code: CodePath
    coder: str | None
    start: int | None = None
    end: int | None = None


def write_project(
    file: Path, name: str, sources: Sequence[Source], codes: Iterable[Code], codings: Sequence[Coding]
) -> None:
    project = Element("Project", xmlns=_NAMESPACE, name=name, origin="topicproof")
    coders = dict.fromkeys(coding.coder for coding in codings if coding.coder)
    _add_list(project, "Users", [Element("User", guid=_guid("user", coder), name=coder) for coder in coders])
    if codebook := _codebook(codes):
        _add_list(SubElement(project, "CodeBook"), "Codes", codebook)
    variables = dict.fromkeys(key for source in sources for key in source.metadata)
    _add_list(
        project,
        "Variables",
        [Element("Variable", guid=_guid("variable", key), name=key, typeOfVariable="Text") for key in variables],
    )
    by_source = defaultdict(list)
    for coding in dict.fromkeys(codings):
        by_source[coding.doc_id].append(coding)
    _add_list(project, "Sources", [_source(source, by_source[source.doc_id]) for source in sources])
    xml = _NOT_XML.sub(" ", tostring(project, encoding="unicode"))
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("project.qde", f'<?xml version="1.0" encoding="utf-8"?>\n{xml}')
        for source in sources:
            archive.writestr(f"sources/{_guid('source', source.doc_id)}.txt", source.text)


def _guid(*identity: object) -> str:
    """The same for the same thing in every export, so that programs can merge a later one into an earlier."""
    return str(uuid.uuid5(uuid.NAMESPACE_URL, repr(("topicproof", *identity))))


def _add_list(parent: Element, tag: str, children: list[Element]) -> None:
    """The standard allows no empty lists."""
    if children:
        SubElement(parent, tag).extend(children)


def _codebook(codes: Iterable[Code]) -> list[Element]:
    elements: dict[CodePath, Element] = {(): Element("Codes")}
    for code in codes:
        for depth in range(1, len(code.path) + 1):
            path = code.path[:depth]
            if path not in elements:
                elements[path] = SubElement(
                    elements[path[:-1]], "Code", guid=_guid("code", path), name=path[-1], isCodable="false"
                )
        elements[code.path].set("isCodable", "true")
        if code.description:
            description = Element("Description")
            description.text = code.description
            elements[code.path].insert(0, description)
    return list(elements[()])


def _source(source: Source, codings: list[Coding]) -> Element:
    guid = _guid("source", source.doc_id)
    element = Element("TextSource", guid=guid, name=source.doc_id, plainTextPath=f"internal://{guid}.txt")
    selections: dict[tuple[int | None, int | None], Element] = {}
    # The standard puts a source's selections before its own codings.
    for coding in sorted(codings, key=lambda coding: coding.start is None):
        span = (coding.start, coding.end)
        if coding.start is not None and span not in selections:
            selections[span] = SubElement(
                element,
                "PlainTextSelection",
                guid=_guid("selection", source.doc_id, span),
                name=_opening_words(source.text[slice(*span)]),
                startPosition=str(coding.start),
                endPosition=str(coding.end),
            )
        given = SubElement(selections.get(span, element), "Coding", guid=_guid("coding", *coding))
        if coding.coder:
            given.set("creatingUser", _guid("user", coding.coder))
        SubElement(given, "CodeRef", targetGUID=_guid("code", coding.code))
    for key, text in source.metadata.items():
        value = SubElement(element, "VariableValue")
        SubElement(value, "VariableRef", targetGUID=_guid("variable", key))
        SubElement(value, "TextValue").text = text
    return element


def _opening_words(passage: str) -> str:
    opening = _NOT_XML.split(passage[:_NAME_CHARACTERS])[0]
    return opening if opening == passage else f"{opening}…"
