"""Markup that must show as text."""

import shutil

import duckdb

from topicproof.warehouse import published_file

# Each piece, if a page obeyed it, would leave an element behind or ask the dashboard for /planted.
MARKUP = (
    "<img src=/planted onerror=alert(1)> ![x](/planted) [x](/planted) **planted** <b>planted</b> "
    ":red[planted] $planted$ \"'&amp;</td></svg><script>fetch('/planted')</script>{{ 7 * 7 }}"
)
OBEYED = (
    '[src$="/planted"], [href$="/planted"], .katex, body script:not([src]):has-text("planted"), '
    ':is(b, strong, span):text-is("planted")'
)
_USERS_COLUMNS = """
    doc_id citing_id cited_id duplicate_of respondent text sentence quote code nearest_code coder coder_a coder_b theme
    label final_label labeller proposals name term top_words frex_words topic_words finding field value detail
""".split()  # noqa: SIM905


def copy_with_markup(study, folder):
    """A copy of the published warehouse, with MARKUP at the end of whatever a user may have written."""
    folder.mkdir(exist_ok=True)
    shutil.copyfile(published_file(study.folder), published_file(folder))
    with duckdb.connect(published_file(folder)) as connection:
        columns = connection.execute(
            """
            select schema_name, table_name, column_name from duckdb_columns()
            semi join duckdb_tables() using (table_oid)
            where schema_name <> 'meta' and data_type = 'VARCHAR' and column_name in (select unnest(?))
            """,
            [_USERS_COLUMNS],
        ).fetchall()
        for schema, table, column in columns:
            connection.execute(f'update {schema}.{table} set "{column}" = "{column}" || ?', [MARKUP])
        connection.execute("update documents set metadata = map {$1: $1}", [MARKUP])
    return folder
