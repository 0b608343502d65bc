"""The script that Streamlit runs for each page view. Its argument is the study's folder."""

import sys
from pathlib import Path

from topicproof.dashboards.server.shell import show_app

if __name__ == "__main__":
    show_app(Path(sys.argv[1]))
