"""Who can reach the app."""

import socket
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from legal_ner_core import paths
from legal_ner_core.cli import main
from tests.pages import visit
from tests.servers import running_app


def handshake(url, host):
    """The status with which the app answers a WebSocket request that names `host`."""
    port = urlsplit(url).port
    request = (
        f"GET /_stcore/stream HTTP/1.1\r\nHost: {host}:{port}\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", port)) as connection:
        connection.sendall(request.encode())
        return int(connection.recv(64).split()[1])


def test_both_ways_of_starting_keep_the_app_private(browser, app, tmp_path):
    streamlit = [sys.executable, "-m", "streamlit", "run", str(paths.ROOT / "app.py")]
    with running_app(tmp_path, command=streamlit) as plain:
        for url in (app, plain):
            assert (handshake(url, "localhost"), handshake(url, "court.invalid")) == (101, 403)
            # An app that listened on every interface would answer on this loopback address too.
            with pytest.raises(OSError):
                socket.create_connection(("127.0.0.2", urlsplit(url).port), timeout=2)
            with visit(browser, url) as page:
                expect(page.locator("textarea")).to_be_visible()


@pytest.mark.parametrize(
    ("host", "flags"),
    [
        ("127.0.0.1", []),
        ("127.0.0.2", ["--server.allowedHosts=127.0.0.2"]),
        ("0.0.0.0", ["--server.allowedHosts=*", "--browser.serverAddress=localhost"]),
    ],
)
def test_sharing_is_asked_for_and_warned_of(host, flags, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [])
    monkeypatch.setattr("runpy.run_module", lambda *_, **__: None)
    main(["app", "--host", host])
    assert sys.argv[3:] == [f"--server.address={host}", *flags]
    assert ("Anyone who can reach" in capsys.readouterr().err) == bool(flags)
