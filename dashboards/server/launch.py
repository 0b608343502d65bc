"""Starting Streamlit so that nothing leaves this computer."""

import socket
from pathlib import Path

from topicproof.errors import InputError

ADDRESS = "127.0.0.1"
_USUAL_PORTS = range(8501, 8600)

# Flags outrank the user's own Streamlit configuration, which was written for other apps.
_OPTIONS = {
    "server.address": [ADDRESS],
    "server.allowedHosts": [ADDRESS, "localhost"],
    "server.enableCORS": ["true"],
    "server.enableXsrfProtection": ["true"],
    "server.baseUrlPath": [""],
    "server.fileWatcherType": ["none"],
    "server.showEmailPrompt": ["false"],
    "browser.serverAddress": [ADDRESS],
    "browser.gatherUsageStats": ["false"],
    "client.toolbarMode": ["minimal"],
    # The links send an error's text to a search engine.
    "client.showErrorLinks": ["false"],
    # Streamlit's own CSV export lets a spreadsheet run a text as a formula.
    "client.disableDataExport": ["true"],
    "runner.magicEnabled": ["false"],
    "theme.base": ["light"],
    "theme.primaryColor": ["#0072B2"],
    "theme.font": ["sans-serif"],
    "theme.headingFont": ["sans-serif"],
    "theme.codeFont": ["monospace"],
}


def free_port(wanted: int | None) -> int:
    for port in [wanted] if wanted else _USUAL_PORTS:
        try:
            socket.create_server((ADDRESS, port)).close()
        except OSError:
            continue
        return port
    raise InputError(f"Port {wanted or _USUAL_PORTS[0]} is in use or reserved. Choose another with --port.")


def serve(folder: Path, port: int, open_browser: bool) -> None:
    """Serve until interrupted."""
    from streamlit.web.cli import main

    options = _OPTIONS | {"server.port": [str(port)], "server.headless": [str(not open_browser)]}
    flags = [f"--{name}={value}" for name, values in options.items() for value in values]
    script = Path(__file__).with_name("streamlit_script.py")
    main(["run", str(script), *flags, "--", str(folder.resolve())], prog_name="streamlit")
