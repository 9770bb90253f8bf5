"""The real Hub client against a stand-in Hub. It reads its settings on import, hence processes."""

import json
import os
import subprocess

import pytest
from playwright.sync_api import expect

from tests.fiction import DOCUMENTS, tiny_changes, write_documents
from tests.pages import cells, paste, visit
from tests.servers import LEGAL_NER, free_port, running_app, serving
from tests.stand_in_hub import StandInHub

TEXT = DOCUMENTS[0].text


def hub_settings(endpoint, folder):
    return {
        "HF_ENDPOINT": endpoint,
        "HF_HOME": str(folder),
        "HF_HUB_CACHE": str(folder / "hub"),
        "HF_HUB_OFFLINE": "0",
        "HF_HUB_DISABLE_XET": "1",
        "HF_TOKEN": "hf_fictional",
        "LEGAL_NER_ENCODERS": str(folder / "encoders"),
    }


def run(settings, *arguments):
    command = [*LEGAL_NER, *map(str, arguments)]
    return subprocess.run(
        command, env=os.environ | settings, input=TEXT, capture_output=True, encoding="utf-8"
    )


def found(result):
    assert result.returncode == 0, result.stderr
    return [entity["text"] for entity in json.loads(result.stdout)["entities"]]


@pytest.fixture(scope="module")
def published(tiny_encoder, tmp_path_factory):
    """A Hub to which an owner has published a `cpu` and a `paper` checkpoint."""
    folder, hub = tmp_path_factory.mktemp("owner"), StandInHub()
    hub.commit("tests/tiny-bert", {file.name: file.read_bytes() for file in tiny_encoder.iterdir()})
    gold = write_documents(folder / "gold.jsonl")
    with serving(hub.handler()) as endpoint:
        sources = {"LEGAL_NER_SOURCES": str(folder / "sources.json")}
        settings = hub_settings(endpoint, folder) | sources
        for model, recipe in (("sbener", "cpu"), ("bocner", "paper")):
            changes = [f"--set={change}" for change in tiny_changes(model, "tests/tiny-bert")]
            data = ["--train", gold, "--dev", gold, "--output", folder / model]
            for arguments in (
                ["train", "--model", model, "--recipe", recipe, *data, *changes],
                ["publish", folder / model, f"tests/{model}"],
            ):
                result = run(settings, *arguments)
                assert result.returncode == 0, result.stderr
        yield hub, endpoint, folder


def test_publishing_pins_the_checkpoint_and_its_encoder(published):
    hub, _, folder = published
    commit, files = hub.commits["tests/sbener", "main"]
    sources = json.loads((folder / "sources.json").read_text())["domains"]["theft"]
    assert sources["sbener"] == {"repository": "tests/sbener", "revision": commit}
    assert files == {file.name: file.read_bytes() for file in (folder / "sbener").iterdir()}
    encoder = json.loads(files["config.json"])["settings"]["encoder"]
    assert encoder["revision"] == hub.commits["tests/tiny-bert", "main"][0]


def test_a_private_checkpoint_is_not_sent_to_a_public_repository(published, tmp_path):
    hub, endpoint, folder = published
    settings = hub_settings(endpoint, tmp_path) | {"LEGAL_NER_SOURCES": str(tmp_path / "s.json")}
    empty = hub.commit("tests/open", {})
    refused = run(settings, "publish", folder / "sbener", "tests/open", "--private")
    assert (refused.returncode, "is public" in refused.stderr) == (1, True)
    assert hub.commits["tests/open", "main"] == (empty, {})
    assert run(settings, "publish", folder / "sbener", "tests/closed", "--private").returncode == 0
    assert "config.json" in hub.commits["tests/closed", "main"][1]


def test_a_pinned_model_downloads_once(published, tmp_path):
    hub, endpoint, _ = published
    pinned = f"tests/sbener@{hub.commits['tests/sbener', 'main'][0]}"
    settings = hub_settings(endpoint, tmp_path)
    first = run(settings, "extract", "-", "--model", pinned)
    assert found(first) == ["邵青", "手机一部"]
    assert "Fetching" in first.stderr
    hub.requests.clear()
    assert found(run(settings, "extract", "-", "--model", pinned)) == ["邵青", "手机一部"]
    assert hub.requests == []


def test_a_fully_fine_tuned_model_needs_no_base_encoder(published, tmp_path):
    hub, endpoint, _ = published
    hub.requests.clear()
    result = run(hub_settings(endpoint, tmp_path), "extract", "-", "--model", "tests/bocner")
    assert found(result) == ["邵青", "手机一部"]
    assert not any("tiny-bert" in request for request in hub.requests)


def test_an_unknown_repository_is_named(published, tmp_path):
    result = run(hub_settings(published[1], tmp_path), "extract", "-", "--model", "tests/none")
    assert result.returncode == 1
    assert result.stderr.startswith("legal-ner: tests/none is not a folder")
    assert "404" in result.stderr


def test_published_models_show_in_the_app(published, browser, tmp_path):
    _, endpoint, folder = published
    settings = hub_settings(endpoint, tmp_path) | {
        "LEGAL_NER_SOURCES": str(folder / "sources.json")
    }
    with running_app(tmp_path, settings) as url, visit(browser, url) as page:
        paste(page, TEXT)
        for model in ("sbener", "bocner"):
            expect(cells(page, model).locator("mark")).to_have_text(["邵青", "手机一部"])
    assert (tmp_path / "hub" / "models--tests--bocner").is_dir()


@pytest.fixture
def offline(tmp_path):
    return hub_settings(f"http://127.0.0.1:{free_port()}", tmp_path)


@pytest.mark.parametrize("domain", ["theft", "ruling", "food"])
def test_without_the_encoder_the_default_needs_none_and_says_so(domain, offline):
    default = run(offline, "extract", "-", "--domain", domain)
    assert "邵青" in found(default)
    assert "so CaseNER-fast is in use" in default.stderr
    assert "hf download google-bert" in default.stderr


def test_without_the_encoder_casener_fast_still_trains(offline, tmp_path):
    gold, model = write_documents(tmp_path / "gold.jsonl"), tmp_path / "fast"
    data = ["--train", gold, "--dev", gold, "--output", model]
    trained = run(offline, "train", "--model=casener-fast", "--epochs=1", *data)
    assert (trained.returncode, "from your text alone" in trained.stderr) == (0, True)
    assert "start_from" not in (model / "config.json").read_text("utf-8")


def test_without_the_encoder_the_pages_say_how_to_get_it(offline, browser, tmp_path):
    with running_app(tmp_path, offline) as url, visit(browser, url) as page:
        paste(page, TEXT)
        expect(cells(page, "ddate").locator("mark").first).to_have_text("邵青")
        expect(page.locator("td.missing")).to_contain_text(["HF_ENDPOINT", *["same reason"] * 4])
        expect(page.locator("td.missing").first).to_contain_text("hf download google-bert")
        expect(page.locator("mark.disputed")).to_have_count(0)
        page.goto(f"{url}/workbench")
        page.locator(".st-key-example button").click()
        expect(page.get_by_text("so CaseNER-fast is in use")).to_be_visible()
