"""Themes in sentences: the published method of Olex et al., and the seeded default."""
