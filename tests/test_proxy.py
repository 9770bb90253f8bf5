"""The app behind nginx on loopback, set up as docs/app.md says."""

import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from legal_ner_core import paths
from legal_ner_core.leaderboard.database import database_file
from tests.boards import host, missing
from tests.fiction import write_documents
from tests.needs import lacking
from tests.pages import settle, visit
from tests.servers import LEGAL_NER, free_port, running_app

NAME = "court.localhost"  # Browsers resolve this to loopback, but it is no name of the app's own.

_CONFIG = """
daemon off; master_process off; pid nginx.pid; error_log error.log;
events {{}}
http {{
    access_log off;
    {scratch}
    server {{ listen 127.0.0.1:{port}; {documented} }}
    {visitors}
}}
"""
# A browser cannot choose its own address, so each visitor comes through a relay that has one.
_VISITOR = """
server {{
    listen 127.0.0.1:{own_port};
    location / {{
        proxy_pass http://127.0.0.1:{port};
        proxy_bind {address};
        proxy_http_version 1.1;
        proxy_set_header Host $http_host;
        proxy_set_header Upgrade $http_upgrade;
        proxy_set_header Connection $http_connection;
    }}
}}
"""


@contextmanager
def nginx(folder, app, addresses):
    """For a visitor from each address, where the app is."""
    if not (program := shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")):
        lacking("No nginx: install it.")
    manual = (paths.ROOT / "docs" / "app.md").read_text("utf-8")
    documented = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    port, own_ports = free_port(), {address: free_port() for address in addresses}
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        _CONFIG.format(
            scratch=" ".join(f"{kind}_temp_path {kind};" for kind in kinds),
            port=port,
            documented=documented.replace("http://127.0.0.1:8501", app),
            visitors="".join(
                _VISITOR.format(own_port=own, port=port, address=address)
                for address, own in own_ports.items()
            ),
        )
    )
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as server:
        try:
            while not is_listening(port):
                assert server.poll() is None, (folder / "error.log").read_text()
                time.sleep(0.05)
            yield [f"http://{NAME}:{own}/ner" for own in own_ports.values()]
        finally:
            server.kill()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_two_visitors_have_a_limit_each_which_lapses(browser, empty_leaderboard, tmp_path):
    host(tmp_path, hidden=True, daily_limit=1)
    file = write_documents(tmp_path / "mine.jsonl", missing([0]))

    def send(page, name):
        page.locator(".st-key-submission_name input").fill(name)
        page.locator("input[type=file]").set_input_files(file)
        expect(page.get_by_text("is valid")).to_be_visible()
        settle(page)
        page.locator(".st-key-submit_now button").click()
        return page

    command = [*LEGAL_NER, "app", "--url", f"http://{NAME}/ner/"]
    with (
        running_app(tmp_path, command=command) as app,
        nginx(tmp_path, app, ["127.0.0.2", "127.0.0.3"]) as (here, there),
        visit(browser, f"{here}/?track=mine&section=submit") as first,
        visit(browser, f"{there}/leaderboard?track=mine&section=submit") as second,
    ):
        settle(first)
        first.get_by_role("link", name="Leaderboard").click()
        expect(send(first, "one").get_by_text("Stored as #1")).to_be_visible()
        expect(send(first, "again").get_by_text("in 24 hours from one name")).to_be_visible()
        expect(send(second, "two").get_by_text("Stored as #2")).to_be_visible()
        with closing(sqlite3.connect(database_file())) as database, database:
            database.execute("UPDATE attempts SET at = at - 24 * 3600")
        first.locator(".st-key-submit_now button").click()
        expect(first.get_by_text("Stored as #3")).to_be_visible()
        expect(first.get_by_text("Remove a submission")).to_have_count(0)
        assert first.url.startswith(f"{here}/leaderboard?")


def test_an_address_for_visitors_admits_that_name_and_no_other(command, monkeypatch):
    monkeypatch.setattr(sys, "argv", [])
    monkeypatch.setattr("runpy.run_module", lambda *_, **__: None)
    assert command("app", "--host", "0.0.0.0", "--url", f"https://{NAME}:8443")[0] == 0
    names = [flag.partition("=")[2] for flag in sys.argv if "allowedHosts" in flag]
    assert names == [NAME, "127.0.0.1", "localhost", "::1"]


@pytest.mark.parametrize("url", [NAME, "/ner", "http://[", "https://"])
def test_an_address_that_is_not_whole_is_refused(url, command):
    status, _, message = command("app", "--url", url)
    assert (status, "as visitors type it" in message) == (1, True)
