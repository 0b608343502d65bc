"""The dashboard answers this computer, and nobody else."""

import http.client
import os
import socket
from urllib.parse import urlsplit

import psutil
import pytest

from support.browser import served
from support.studies import cli

# Stands in for the network: any connection that the server tries beyond this machine is noted, and fails.
_TRIPWIRE = """
import pathlib, sys
def refuse(event, arguments):
    host = arguments[1][0] if event == "socket.connect" else arguments[0] if event == "socket.getaddrinfo" else None
    if host not in (None, "127.0.0.1"):
        pathlib.Path(__file__).with_name("tried").write_text(str(host))
        raise OSError("no network")
sys.addaudithook(refuse)
pathlib.Path(__file__).with_name("armed").touch()
"""


def handshake(port, host, origin):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    headers = upgrade | {"Sec-WebSocket-Key": "a" * 22 + "==", "Host": host, "Origin": f"http://{origin}"}
    connection.request("GET", "/_stcore/stream", headers=headers)
    with connection.sock:
        return connection.getresponse().status


def test_it_stays_private_whatever_the_users_streamlit_settings(demo_study, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(_TRIPWIRE)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("STREAMLIT_SERVER_ADDRESS", "127.0.0.2")
    monkeypatch.setenv("STREAMLIT_SERVER_ENABLE_CORS", "false")
    with served(demo_study.folder) as address:
        own = urlsplit(address)
        (server,) = (one for one in psutil.Process().children() if str(own.port) in one.cmdline())
        assert [one.laddr for one in server.net_connections() if one.status == "LISTEN"] == [("127.0.0.1", own.port)]
        assert handshake(own.port, own.netloc, own.netloc) == 101
        assert handshake(own.port, own.netloc, "other.invalid") == 403
        assert handshake(own.port, "other.invalid", "other.invalid") == 403
    assert (tmp_path / "armed").exists()
    assert not (tmp_path / "tried").exists()


@pytest.mark.parametrize("command", ["dashboard", "report"])
def test_a_study_that_has_not_run_gets_one_message(command, tmp_path):
    result = cli(command, tmp_path)
    assert result.returncode == 2
    assert "topicproof run" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_port_in_use_gets_one_message(demo_study):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("dashboard", demo_study.folder, "--port", taken.getsockname()[1])
    assert result.returncode == 2
    assert "--port" in result.stderr
