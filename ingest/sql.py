"""Joins and counts over Arrow tables, before they reach the warehouse."""

import duckdb
import pyarrow as pa


def query(sql: str, *parameters: object, **tables: pa.Table) -> pa.Table:
    with duckdb.connect(config={"temp_directory": ""}) as connection:
        for name, table in tables.items():
            connection.register(name, table)
        return connection.sql(sql, params=parameters).to_arrow_table()
