"""Measurements of speed and memory. Run them from the checkout, on an otherwise idle machine."""
