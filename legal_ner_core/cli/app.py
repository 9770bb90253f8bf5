"""Start the app."""

import argparse
import os
import runpy
import sys
from urllib.parse import urlsplit

from legal_ner_core import paths
from legal_ner_core.cli.shared import add_device
from legal_ner_core.errors import LegalNerError
from legal_ner_core.limits import LOOPBACK

_ALL_INTERFACES = ("0.0.0.0", "::")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: 8501, or the next one free")
    parser.add_argument(
        "--host",
        default=LOOPBACK[0],
        help="the address to listen on; any other than the default shares the app, with no login",
    )
    parser.add_argument(
        "--url", help="where visitors find the app behind a proxy, such as https://host.example/ner"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    add_device(parser)


def run(options: argparse.Namespace) -> None:
    if options.device:
        from legal_ner_core.models.devices import choose_device

        os.environ["LEGAL_NER_DEVICE"] = str(choose_device(options.device))
    if options.host not in LOOPBACK:
        print("Anyone who can reach this address can use the app, unencrypted.", file=sys.stderr)
    # Streamlit's own command line, in this process. The settings beside app.py keep it private.
    sys.argv = ["streamlit", "run", str(paths.ROOT / "app.py"), *streamlit_flags(options)]
    runpy.run_module("streamlit", run_name="__main__")


def streamlit_flags(options: argparse.Namespace) -> list[str]:
    flags = [f"--server.address={options.host}"]
    if options.url:
        flags += _proxy_flags(options.url, options.host)
    elif options.host not in LOOPBACK:
        name = "*" if options.host in _ALL_INTERFACES else options.host
        flags.append(f"--server.allowedHosts={name}")
    if options.host in _ALL_INTERFACES:
        # Without an address to show, Streamlit would ask an outside service for one.
        flags.append("--browser.serverAddress=localhost")
    if options.port is not None:
        flags.append(f"--server.port={options.port}")
    if options.no_browser or options.url:
        flags.append("--server.headless=true")
    return flags


def _proxy_flags(url: str, host: str) -> list[str]:
    """A proxy may pass on the visitor's host name, or give the app's own."""
    try:
        parts = urlsplit(url)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise LegalNerError("Give --url as visitors type it, such as https://host.example/ner.")
    names = dict.fromkeys([parts.hostname, *LOOPBACK, *[host] * (host not in _ALL_INTERFACES)])
    return [
        *(f"--server.allowedHosts={name}" for name in names),
        f"--server.corsAllowedOrigins={parts.scheme}://{parts.netloc}",
        f"--server.baseUrlPath={parts.path.strip('/')}",
    ]
