import json
import os
import subprocess
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder
from playwright.sync_api import expect

from legal_ner_core import paths
from tests.pages import visit
from tests.servers import LEGAL_NER, running_app


def test_a_wheel_runs_outside_the_checkout(browser, bundled, tmp_path):
    bundled("sbener")
    (wheel,) = WheelBuilder(str(paths.ROOT)).build(directory=str(tmp_path), versions=["standard"])
    assert Path(wheel).stat().st_size < 100e6  # PyPI's limit.
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    installed = {"PYTHONPATH": str(tmp_path / "site")}
    (tmp_path / "case.txt").write_text("被害人贺岚报案。", "utf-8")

    def output(*command):
        return subprocess.check_output(command, cwd=tmp_path, env=os.environ | installed)

    root = output(LEGAL_NER[0], "-c", "from legal_ner_core.paths import ROOT; print(ROOT)")
    assert root.decode().startswith(str(tmp_path))
    found = json.loads(output(*LEGAL_NER, "extract", "case.txt", "--model", "ddate"))
    assert found["entities"][0]["text"] == "贺岚"
    assert "SBENER" in output(*LEGAL_NER, "leaderboard", "show").decode()
    with running_app(tmp_path, installed) as url, visit(browser, f"{url}/inside") as page:
        expect(page.locator(".js-plotly-plot")).to_have_count(3)
