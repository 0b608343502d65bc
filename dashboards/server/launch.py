"""Starting Streamlit so that nothing leaves this computer."""

import socket
import threading
import time
import webbrowser
from pathlib import Path

from topicproof.errors import InputError

ADDRESS = "127.0.0.1"
_USUAL_PORTS = range(8501, 8600)

# Flags outrank the user's own Streamlit configuration, which was written for other apps.
_OPTIONS = {
    "server.address": [ADDRESS],
    "server.allowedHosts": [ADDRESS, "localhost"],
    "server.corsAllowedOrigins": [f"http://{ADDRESS}"],
    "server.enableCORS": ["true"],
    "server.enableXsrfProtection": ["true"],
    "server.baseUrlPath": [""],
    "server.fileWatcherType": ["none"],
    # Otherwise Streamlit asks for an email address, and offers to install files in the user's home.
    "server.headless": ["true"],
    "server.enableAgentApi": ["false"],
    "logger.hideWelcomeMessage": ["true"],
    "logger.level": ["warning"],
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


def is_listening(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex((ADDRESS, port)) == 0


def serve(folder: Path, port: int, open_browser: bool) -> None:
    """Serve until interrupted."""
    from streamlit import net_util
    from streamlit.web.cli import main

    # When a foreign page knocks, Streamlit asks a web service for this computer's address before it refuses.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    threading.Thread(target=_announce, args=(port, open_browser), daemon=True).start()
    flags = [f"--{name}={value}" for name, values in _OPTIONS.items() for value in values]
    script = Path(__file__).with_name("streamlit_script.py")
    main(["run", str(script), *flags, f"--server.port={port}", "--", str(folder.resolve())], prog_name="streamlit")


def _announce(port: int, open_browser: bool) -> None:
    while not is_listening(port):
        time.sleep(0.1)
    address = f"http://{ADDRESS}:{port}"
    print(f"The dashboard is at {address}, for this computer only. Stop it with Ctrl+C.", flush=True)
    if open_browser:
        webbrowser.open(address)
