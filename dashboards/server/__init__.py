"""Serving the pages with Streamlit."""
