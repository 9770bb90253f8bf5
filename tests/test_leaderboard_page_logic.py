"""The leaderboard page without a browser."""

from types import SimpleNamespace

import pytest
from streamlit.testing.v1 import AppTest

from legal_ner_core import paths
from legal_ner_core.formats.public_sets import CAILIE
from legal_ner_core.leaderboard.database import database_file
from legal_ner_core.web import sharing
from tests.boards import GOLD, host, missing, submit
from tests.needs import or_lacking
from tests.pages import choice, component_data
from tests.servers import Handler, serving

pytestmark = pytest.mark.usefixtures("empty_leaderboard")


def opened(**choices):
    app = AppTest.from_file(str(paths.ROOT / "app.py"), default_timeout=120)
    app.query_params.update(choices, language="en")
    return app.switch_page("pages/leaderboard.py").run()


def words(app):
    kinds = (app.info, app.warning, app.error, app.caption, app.code)
    return " ".join(each.value for kind in kinds for each in kind).replace("\\", "")


def serve_as(monkeypatch, address, names=("localhost",), headers=None):
    options = {"server.address": address, "server.allowedHosts": names}
    context = SimpleNamespace(headers=headers or {}, ip_address=None)
    monkeypatch.setattr(sharing, "st", SimpleNamespace(get_option=options.get, context=context))


@pytest.mark.parametrize("section", ["submit", "mistakes"])
@pytest.mark.parametrize("domain", ["theft", "ruling", "food"])
def test_without_its_data_a_track_leads_to_one_that_works(domain, section, tmp_path, monkeypatch):
    monkeypatch.setenv("LEGAL_NER_DATA", str(tmp_path))
    app = opened(domain=domain, section=section)
    assert str(tmp_path) not in words(app)
    app.button[-1].click().run()
    assert choice(app.selectbox, "track").value.startswith(f"{domain}-fiction")
    assert app.code if section == "submit" else app.metric


def test_a_button_fetches_cailie_and_says_when_it_cannot(tmp_path, monkeypatch):
    with or_lacking():
        answers = [
            b"<html>Sign in</html>",
            (CAILIE.checked_folder() / "xxcq_mid.json").read_bytes(),
        ]

    class Mirror(Handler):
        def do_GET(self):
            self.reply(answers.pop(0))

    monkeypatch.setenv("LEGAL_NER_DATA", str(tmp_path))
    with serving(Mirror) as url:
        monkeypatch.setattr(CAILIE, "url", url)
        app = opened(section="submit").button("fetch").click().run()
        assert ("could not be fetched" in words(app), str(tmp_path) in words(app)) == (True, False)
        assert app.button("fetch").click().run().button("submit_now")


def test_the_example_uses_the_tracks_own_labels():
    said = words(opened(track="ruling-fiction", section="submit"))
    assert '"label": "person"' in said
    assert "person, place, judicial_body, case_number, charge" in said


def test_a_broken_track_is_named_beside_the_others(tmp_path):
    (host(tmp_path, "bad").folder / "track.json").write_text("{")
    submit(host(tmp_path, gold=GOLD[:3]), "team", GOLD[:3])
    app = opened(track="mine")
    assert "The track bad is left out" in words(app)
    assert "too few independent blocks" in words(app)
    assert str(tmp_path) not in words(app)
    assert component_data(app, "scores")["rows"][0][:3] == [1, "team #1", 100]


def test_systems_and_filters_outlast_other_sections(tmp_path):
    track = host(tmp_path)
    for number in range(3):
        submit(track, f"team {number}", missing(range(number * 10)))
    app = opened(track="mine", section="duel")
    choice(app.selectbox, "side_B").select(3).run()
    choice(app.button_group, "section").set_value("mistakes").run()
    choice(app.selectbox, "erring").select(2).run()
    choice(app.multiselect, "error_types").select("suspect").run()
    choice(app.button_group, "section").set_value("duel").run()
    assert choice(app.selectbox, "side_B").value == 3
    choice(app.button_group, "section").set_value("mistakes").run()
    assert choice(app.selectbox, "erring").value == 2
    assert choice(app.multiselect, "error_types").value == ["suspect"]


@pytest.mark.parametrize(
    ("settings", "shared"),
    [
        ({"address": "127.0.0.1"}, False),
        ({"address": "0.0.0.0"}, True),
        ({"address": None}, True),
        ({"address": "127.0.0.1", "headers": {"X-Forwarded-For": "a visitor"}}, True),
        ({"address": "127.0.0.1", "names": ["court.localhost"]}, True),
    ],
)
def test_a_shared_app_removes_no_rows_and_shows_no_folder(settings, shared, tmp_path, monkeypatch):
    submit(host(tmp_path), "team")
    serve_as(monkeypatch, **settings)
    app = opened(track="mine", section="submit")
    assert [button.key for button in app.button] == ["submit_now", *["remove"] * (not shared)]
    assert (sharing.sender() is not None) == shared
    database_file().write_bytes(b"x" * 999)
    assert "submissions.sqlite cannot be used" in words(app.run())
    assert (str(tmp_path) in words(app)) != shared
