"""Thin stages that read tables, call the methods and write `fitted` tables."""
