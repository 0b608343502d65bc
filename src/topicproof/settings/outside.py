"""The sections for late documents and for models fitted elsewhere."""

from .files import Documents, InputFile


class LateDocuments(Documents):
    pass


class ImportedModel(InputFile):
    name: str
