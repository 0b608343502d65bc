"""Queries of the marts, shared by the pages and the report."""
