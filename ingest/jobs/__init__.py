"""Stages that read the user's files into `raw` tables."""
