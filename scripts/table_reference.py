"""Write docs/tables.md from the comments in a built warehouse: python scripts/table_reference.py STUDY"""

import sys
from pathlib import Path

from topicproof import Study

PAGE = Path(__file__).parents[1] / "docs" / "tables.md"
_INTRODUCTION = """\
# Tables

The marts, in schema `main`. Each exists in every warehouse, and is empty when its stage is off. Ids are text, and
topics count from 1. The same descriptions are stored as DuckDB comments.

`python scripts/table_reference.py STUDY` writes this page; edit the YAML in `models_dbt/marts` instead.
"""
_MARTS = """
    select table_name, any_value(marts.comment) as about, list(
        format('| `{}` | {} | {} |', column_name, lower(data_type), replace(trim(columns.comment), '|', '\\|'))
        order by column_index
    ) as lines
    from (
        select table_oid, comment from duckdb_tables() union all select view_oid, comment from duckdb_views()
    ) as marts
    join duckdb_columns() as columns using (table_oid)
    where database_name = 'warehouse' and schema_name = 'main' and not internal
    group by table_name
    order by table_name
"""


def reference(study: Study) -> str:
    sections = [
        "\n".join([f"## {name}\n\n{about.strip()}\n\n| Column | Type | Meaning |\n|---|---|---|", *lines, ""])
        for name, about, lines in study.sql(_MARTS).itertuples(index=False)
    ]
    return "\n".join([_INTRODUCTION, *sections])


if __name__ == "__main__":
    PAGE.write_text(reference(Study(sys.argv[1])), encoding="utf-8")
