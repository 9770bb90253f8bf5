"""The encoder's first download, and each way in which it fails, against stand-ins on loopback."""

import json
import shutil
import threading
from importlib.util import find_spec

import pytest
from huggingface_hub import close_session, constants

from legal_ner_core import Recognizer
from legal_ner_core.errors import UnavailableError
from legal_ner_core.models.storage import hub
from legal_ner_core.web import loading
from tests.fiction import DOCUMENTS, keys
from tests.servers import Handler, free_port, serving
from tests.stand_in_hub import StandInHub

DOCUMENT = DOCUMENTS[0]


@pytest.fixture
def stand_in(tiny_encoder, tiny_checkpoint, tmp_path, monkeypatch):
    """A Hub that has the encoder which the default model lacks. The next model needs none."""
    stand_in = StandInHub()
    files = {file.name: file.read_bytes() for file in tiny_encoder.iterdir()}
    encoder = {"name": "tests/tiny-bert", "revision": stand_in.commit("tests/tiny-bert", files)}
    config = shutil.copytree(tiny_checkpoint("casener-shared"), tmp_path / "head") / "config.json"
    content = json.loads(config.read_text("utf-8"))
    content["settings"]["encoder"] |= encoder
    config.write_text(json.dumps(content))
    models = {"head": {"folder": "head"}, "plain": {"folder": str(tiny_checkpoint("casener-fast"))}}
    sources = {"format_version": 1, "domains": {"tiny": models}}
    (tmp_path / "sources.json").write_text(json.dumps(sources))
    monkeypatch.setenv("LEGAL_NER_SOURCES", str(tmp_path / "sources.json"))
    monkeypatch.setenv("LEGAL_NER_ENCODERS", str(tmp_path / "encoders"))
    monkeypatch.setattr(hub, "_failed", {})
    for name, value in {
        "HF_HUB_CACHE": str(tmp_path / "hub"),
        "HF_HUB_OFFLINE": False,
        "HF_HUB_DISABLE_XET": False,
        "HF_HUB_DISABLE_TELEMETRY": True,
        "HF_HUB_DISABLE_IMPLICIT_TOKEN": True,
        "HF_HUB_DOWNLOAD_TIMEOUT": 0.2,
    }.items():
        monkeypatch.setattr(constants, name, value)
    close_session()
    yield stand_in
    close_session()


@pytest.fixture
def endpoint(monkeypatch):
    """Points the client at an address, as HF_ENDPOINT does when it is imported."""

    def use(url):
        monkeypatch.setattr(constants, "ENDPOINT", url)
        template = url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)

    return use


def assert_default(name):
    recognizer = Recognizer.load(domain="tiny")
    assert recognizer.name == name
    assert keys(recognizer.extract(DOCUMENT.text)) == keys(DOCUMENT.entities)


def assert_falls_back(cause):
    with pytest.raises(UnavailableError, match=f"(?s){cause}.*hf download tests/tiny-bert"):
        Recognizer.load("head", "tiny")
    assert_default("plain")


def test_a_mirror_without_xet_storage_gives_the_encoder(stand_in, endpoint):
    class Mirror(stand_in.handler()):
        def reply(self, content, status=200, headers=None):
            xet = {"X-Xet-Hash": "0" * 64, "X-Xet-Refresh-Route": f"{self.origin}/xet-token"}
            super().reply(content, status, xet | (headers or {}))

    with serving(Mirror) as url:
        endpoint(url)
        assert_default("head")
    assert not any("xet" in request for request in stand_in.requests)
    assert constants.HF_HUB_DISABLE_XET is False


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_a_sign_in_page(encoding, stand_in, endpoint):
    class Portal(Handler):
        def do_GET(self):
            self.reply("<html>请登录</html>".encode(encoding))

    with serving(Portal) as url:
        endpoint(url)
        assert_falls_back("sign-in page")


def test_a_refusal_of_the_weights_alone(stand_in, endpoint):
    class Refusing(stand_in.handler()):
        def reply(self, content, status=200, headers=None):
            refused = self.command == "GET" and self.path.endswith(".safetensors")
            super().reply(*((b"", 403) if refused else (content, status, headers)))

    with serving(Refusing) as url:
        endpoint(url)
        assert_falls_back("status 403")


def test_a_stalled_download_is_waited_for_once_and_finished_later(stand_in, endpoint):
    flowing = threading.Event()

    class Stalling(stand_in.handler()):
        def reply(self, content, status=200, headers=None):
            if flowing.is_set() or self.command == "HEAD" or "safetensors" not in self.path:
                return super().reply(content, status, headers)
            super().reply(content[:100], status, headers | {"Content-Length": len(content)})
            return flowing.wait(60)

    with serving(Stalling) as url:
        endpoint(url)
        assert_falls_back("stopped answering")
        stand_in.requests.clear()
        assert_default("plain")
        assert stand_in.requests == []
        flowing.set()
        hub._failed.clear()
        assert_default("head")


def test_a_socks_proxy(stand_in, endpoint, monkeypatch):
    endpoint(f"http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("all_proxy", f"socks5://127.0.0.1:{free_port()}")
    assert_falls_back("cannot be reached" if find_spec("socksio") else "SOCKS proxy")


def test_in_the_app_any_failure_of_one_model_leaves_the_next(stand_in, monkeypatch):
    load = Recognizer.load

    def failing(model, domain):
        if model == "head":
            raise MemoryError
        return load(model, domain)

    monkeypatch.setattr(Recognizer, "load", failing)
    assert loading.best_recognizer("tiny").name == "plain"
