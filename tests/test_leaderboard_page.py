"""The leaderboard in a real browser."""

import json
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.boards import GOLD, host, missing, submit
from tests.fiction import write_documents
from tests.pages import downloaded, settle, visit
from tests.servers import running_app


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    """The address of a leaderboard without CAILIE, and with a public and a hidden track."""
    folder = tmp_path_factory.mktemp("board")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEGAL_NER_LEADERBOARD", str(folder))
        patch.setenv("LEGAL_NER_DATA", str(folder / "data"))
        public = host(folder, "public")
        submit(public, "<img src=x>", missing(range(30)))
        submit(public, "**=1+1**", missing([0]))
        host(folder, "hidden", hidden=True, daily_limit=1)
        submit(host(folder, "uploads"), "earlier", missing(range(30)))
        with running_app(folder) as url:
            yield f"{url}/leaderboard"


def choose(page, key, option):
    settle(page)
    box = page.locator(f".st-key-{key} input")
    # A scroll closes the list, so the box must be in view and at rest first.
    page.wait_for_function("document.getAnimations().length === 0")
    box.scroll_into_view_if_needed()
    box.hover()
    box.click()
    page.get_by_role("option", name=option, exact=True).click()


def open_section(page, track, section):
    choose(page, "track", track)
    expect(page.get_by_text("Labels: a test.")).to_be_visible()
    button = page.locator(".st-key-section").get_by_text(section, exact=True)
    expect(button).to_have_count(1)  # The last track's buttons stay until the page is redrawn.
    button.click()


def upload(page, name, file):
    page.locator(".st-key-submission_name input").fill(name)
    page.locator("input[type=file]").set_input_files(file)


def cell(page, text):
    return page.locator(".scores td").get_by_text(text, exact=True)


def download(page, label):
    return downloaded(page, label).decode("utf-8-sig")


def test_built_in_rows_show_without_the_data(browser, board):
    with visit(browser, board) as page:
        expect(cell(page, "SBENER")).to_be_attached()
        expect(page.locator(".js-plotly-plot")).to_have_count(3)
        plot = page.locator(".st-key-chart_against_speed")
        expect(plot.locator(".legendtext", has_text="spaCy")).to_be_visible()
        assert "SBENER,built-in" in download(page, "Download CSV")
        page.get_by_role("button", name="Recall").click()
        recalls = [
            float(text) for text in page.locator(".scores td:nth-child(8)").all_inner_texts()
        ]
        assert recalls == sorted(recalls, reverse=True)


def test_a_bad_file_is_refused_and_a_good_one_ranked_and_removed(browser, board, tmp_path):
    bad = [replace(GOLD[0], id="<b>?</b>"), *GOLD[1:]]
    with visit(browser, board) as page:
        open_section(page, "uploads", "Submit")
        texts = download(page, "Download the texts").splitlines()
        assert json.loads(texts[0]) == {"id": "s0", "text": GOLD[0].text}
        upload(page, "ours", write_documents(tmp_path / "bad.jsonl", bad))
        expect(page.get_by_text("line 1: the id '<b>?</b>' is not in the gold")).to_be_visible()
        expect(page.locator(".st-key-submit_now button")).to_be_disabled()
        upload(page, "ours", write_documents(tmp_path / "结果(1).json", GOLD))
        expect(page.get_by_text("结果(1).json is valid: strict F1 100.00")).to_be_visible()
        (tmp_path / "large.jsonl").write_bytes(b" " * 22 * 2**20)
        upload(page, "ours", tmp_path / "large.jsonl")
        expect(page.get_by_text("large.jsonl is over the limit of 20 MB")).to_be_visible()
        expect(page.locator(".st-key-submit_now button")).to_be_disabled()
        upload(page, "ours", tmp_path / "结果(1).json")
        expect(page.get_by_text("is valid")).to_be_visible()
        page.locator(".st-key-submit_now button").dblclick()
        expect(page.get_by_text("strict F1 100.00, place 1 of 2")).to_be_visible()
        open_section(page, "uploads", "Ranking")
        expect(cell(page, "Self-reported")).to_have_count(2)
        open_section(page, "uploads", "Submit")
        page.get_by_text("Remove a submission").click()
        choose(page, "removed", "earlier #3")
        page.get_by_role("button", name="Remove for good").click()
        expect(page.get_by_role("button", name="Remove for good")).to_be_disabled()
        open_section(page, "uploads", "Ranking")
        expect(cell(page, "Self-reported")).to_have_count(1)


def test_names_and_texts_stay_text_in_every_section(browser, board):
    with visit(browser, board) as page:
        open_section(page, "public", "Ranking")
        for name in ("<img src=x> #1", "**=1+1** #2"):
            expect(cell(page, name)).to_be_attached()
            expect(page.locator(".ytick text").get_by_text(name, exact=True)).to_have_count(2)
        open_section(page, "public", "Head to head")
        expect(page.get_by_text("A is significantly better")).to_be_visible()
        choose(page, "side_B", "**=1+1** #2")
        expect(page.get_by_text("The two cannot be told apart")).to_be_visible()
        open_section(page, "public", "Errors")
        expect(page.locator(".errors td")).to_have_text([GOLD[0].text] * 2)
        expect(page.locator(".errors mark")).to_have_text(["邵青"])
        choose(page, "erring", "<img src=x> #1")
        expect(page.get_by_text("Errors that match: 30")).to_be_visible()
        page.locator(".st-key-kinds").get_by_text("Spurious").click()
        expect(page.get_by_text("Errors that match: 0")).to_be_visible()
        expect(page.locator("img[src=x]")).to_have_count(0)
        page.get_by_role("radio", name="中文").click()
        expect(page).to_have_url(re.compile("language=zh"))
        page.reload()
        expect(page.get_by_text("符合条件的错误：0 个")).to_be_visible()
        expect(page.locator(".st-key-erring input")).to_have_value("<img src=x> #1")


def test_a_hidden_track_gives_only_texts_until_submission(browser, board, tmp_path):
    with visit(browser, board) as page:
        open_section(page, "hidden", "Submit")
        upload(page, "ours", write_documents(tmp_path / "good.jsonl", GOLD))
        expect(page.get_by_text("It is scored when you submit it.")).to_be_visible()
        for absent in ("Errors", "Download the gold", "100.00"):
            expect(page.get_by_text(absent)).to_have_count(0)
        page.locator(".st-key-submit_now button").click()
        expect(page.get_by_text("strict F1 100.00, place 1")).to_be_visible()
        upload(page, "ours", write_documents(tmp_path / "again.jsonl", missing([0])))
        expect(page.get_by_text("strict F1 100.00")).to_have_count(0)
        expect(page.get_by_text("again.jsonl is valid")).to_be_visible()
        settle(page)
        page.locator(".st-key-submit_now button").click()
        expect(page.get_by_text("in 24 hours from one name or address")).to_be_visible()
