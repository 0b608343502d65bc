"""Read the models that were fitted elsewhere."""

from collections import Counter

from topicproof.errors import InputError
from topicproof.jobs import Context, Stage

from .documents import documents_inputs

# `shares` and `weights` hold a value for each of our topics. `share_sum` is a row's sum before it was scaled to 1.
TABLES = {
    "raw.imports": "model_id varchar, format varchar, k integer, topic_alphas double[], beta double",
    "raw.imported_shares": "model_id varchar, source_id varchar, doc_id varchar, share_sum double, shares float[], "
    "missing_reason varchar",
    "raw.imported_topics": "model_id varchar, topic integer, source_topic varchar, source_words varchar",
    "raw.imported_terms": "model_id varchar, term varchar, weights float[]",
}


def run(context: Context) -> None:
    sections, documents = context.settings.imports, documents_inputs(context)
    name, uses = Counter(section.name for section in sections).most_common(1)[0]
    if uses > 1:
        raise InputError(f'study.toml, imports.name: {uses} models are called "{name}". Give each its own name.')
    jobs = {
        context.key(section, context.files_digest(section.input_paths()), documents): section for section in sections
    }
    for key, section in context.missing(jobs).items():
        from ..imported.models import read_import

        doc_ids = context.read("select doc_id from raw.documents order by position")["doc_id"]
        context.save(key, read_import(context.folder, section, context.settings.documents, doc_ids))


STAGE = Stage(
    "imports", "Read the imported models", TABLES, run, is_on=lambda settings: settings.imports, needs=("documents",)
)
