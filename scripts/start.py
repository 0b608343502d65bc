"""Set up topicproof in `.venv`, then run the demo or the tests. It needs only Python.

python3 scripts/start.py demo [DIR]
python3 scripts/start.py test [PYTEST OPTIONS]
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
ENVIRONMENT = CHECKOUT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(name: str, *arguments: object) -> None:
    """Install once, and again whenever the list of dependencies changes."""
    wanted = b"".join((CHECKOUT / file).read_bytes() for file in ("pyproject.toml", "constraints.txt"))
    receipt = ENVIRONMENT / f"installed-{name}"
    if not receipt.exists() or receipt.read_bytes() != wanted:
        print(f"Installing what the {name} needs into {ENVIRONMENT}. This can take a few minutes.", flush=True)
        command = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments]
        if subprocess.call(list(map(str, command)), cwd=CHECKOUT):
            sys.exit("The installation failed; pip's message is above.")
        receipt.write_bytes(wanted)


def main(task: str = "", *options: str) -> int:
    if task not in ("demo", "test"):
        sys.exit(__doc__)
    if not (3, 11) <= sys.version_info[:2] <= (3, 13):
        sys.exit("topicproof needs Python 3.11, 3.12 or 3.13.")
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    if task == "demo":
        install("demo", "--constraint", "constraints.txt", "--editable", ".")
        return subprocess.call([PYTHON, "-m", "topicproof", "demo", *options])
    old_duckdb = ENVIRONMENT / "old-duckdb"
    install("test suite", "--constraint", "constraints.txt", "--editable", ".[dev]")
    install("check on DuckDB 1.4", "--upgrade", "--target", old_duckdb, "duckdb==1.4.*")
    variables = os.environ | {"TOPICPROOF_TEST_OLD_DUCKDB": str(old_duckdb)}
    command = [PYTHON, "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", *options]
    return subprocess.call(command, cwd=CHECKOUT, env=variables)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
