"""A study's results, as files for other programs."""
