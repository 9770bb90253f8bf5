"""The page that looks inside the models, in a real browser, with the bundled models."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.pages import cells, paste, settle, visit

BERT = ["encoder_grid", "attention_text", "encoder_matrix"]
CRF = ["tag_probabilities", "transitions"]
VIEWS = {
    "SBENER": {
        "Pointer": ["pointer_arcs", "pointer_map", "pointer_ends"],
        "Lexicon": ["lexicon_matches", "lexicon_gate", "lexicon_neighbours", "lexicon_map"],
        "BERT attention": BERT,
    },
    "BOCNER": {"ON-LSTM": ["break_depths", "break_tree"], "BERT attention": BERT},
    "DDATE": {
        "Relative attention": [
            "attention_text",
            *(f"relative_{name}" for name in ("matrix", "content", "position", "bias")),
        ]
    },
    "BERT-BiLSTM-Attention-CRF": {
        "Own attention": ["attention_text", "above_matrix"],
        "BERT attention": BERT,
    },
}


@pytest.fixture
def page(browser, app):
    with visit(browser, f"{app}/inside") as page:
        expect(chart(page, "pointer_map")).to_be_visible()
        yield page


def chart(page, name):
    return page.locator(f".st-key-view_{name} .js-plotly-plot")


def choose(page, option):
    settle(page)
    page.get_by_role("radio", name=option, exact=True).click()


def type_text(page, text):
    page.locator("textarea").fill(text)
    page.locator("textarea").press("Control+Enter")


def saved(page, button):
    settle(page)
    with page.expect_download() as started:
        button.click()
    return started.value.path().read_bytes()


def numbers(page, name):
    return json.loads(saved(page, page.locator(f".st-key-json_{name} button")))


@pytest.mark.parametrize("model", VIEWS)
def test_every_view_opens(model, page):
    choose(page, model)
    for subject, names in (VIEWS[model] | {"CRF": CRF}).items():
        choose(page, subject)
        for name in names:
            expect(chart(page, name)).to_have_count(1)
        expect(page.locator(".js-plotly-plot")).to_have_count(len(names))
        assert numbers(page, names[-1])


def test_casener_shows_its_spans_and_the_mentions_that_settled_a_role(page):
    type_text(page, "随后邵青窃得手机一部。\n公诉机关指控被告人邵青犯盗窃罪。")
    choose(page, "CaseNER")
    expect(chart(page, "span_rivals").locator(".ytick text")).to_contain_text(["邵青 · Suspect"])
    choose(page, "Roles")
    shown = page.locator(".st-key-view_roles [role=gridcell]")
    expect(shown).to_contain_text(["邵青", "Suspect", "Suspect", "邵青", "被告人邵青", "Suspect"])


def test_an_entity_on_the_compare_page_leads_here(browser, app):
    text = "经查属实。🙂被告人 邵青在柳桥路行窃，被害人贺岚报案。"
    with visit(browser, f"{app}/?labels=victim") as page:
        paste(page, text)
        cells(page, "ddate").locator("mark", has_text="贺岚").click()
        expect(chart(page, "relative_matrix")).to_be_visible()
        expect(page.locator("textarea")).to_have_value(text)
        shaded = numbers(page, "attention_text")
        assert shaded["characters"][shaded["offsets"].index(shaded["attending"])] == "贺"
        choose(page, "SBENER")
        expect(chart(page, "pointer_ends")).to_have_count(1)
        assert numbers(page, "pointer_ends")["characters"][0] == "贺"
        page.go_back()
        expect(cells(page, "ddate").locator("mark", has_text="贺岚")).to_be_in_viewport()
        expect(page.locator(".st-key-labels")).to_contain_text("Victim")
        settle(page)
        page.get_by_role("link", name="Look inside").click()
        expect(page.locator(".st-key-character input")).to_have_value(re.compile("] 贺岚"))


def test_figures_are_legible_on_a_phone_and_after_a_switch_to_dark(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function(
        """() => {
            const ticks = document.querySelectorAll(".st-key-view_pointer_map .xtick text");
            const [first, second] = [...ticks].map((tick) => tick.getBoundingClientRect());
            return first.right <= second.left;
        }"""
    )
    assert chart(page, "pointer_map").bounding_box()["width"] > 700
    choose(page, "BERT attention")
    expect(chart(page, "attention_text").locator(".textpoint text").first).to_be_attached()
    settle(page)
    page.emulate_media(color_scheme="dark")
    page.wait_for_function(
        """() => {
            const text = document.querySelector(".st-key-view_attention_text .textpoint text");
            return text && getComputedStyle(text).fill.match(/\\d+/)[0] > 180;
        }"""
    )


def test_repeated_and_special_characters_keep_their_own_columns(page):
    sentence = "被告人邵某某在**路窃得<b>$50和$80"
    type_text(page, sentence)
    ticks = chart(page, "pointer_map").locator(".xtick text")
    expect(ticks).to_have_text([*sentence, "∅"])
    expect(page.locator(".st-key-sentence input")).to_have_value(f"[1] {sentence}")

    # Hover on the pointer from 邵 to the second 某.
    chart(page, "pointer_map").scroll_into_view_if_needed()
    column = ticks.nth(5).bounding_box()
    row = chart(page, "pointer_map").locator(".ytick text").nth(3).bounding_box()
    page.mouse.move(column["x"] + column["width"] / 2, row["y"] + row["height"] / 2)
    value = chart(page, "pointer_map").locator(".hovertext")
    expect(value).to_contain_text("邵 → 某")


def test_figures_download_as_svg_and_png(page):
    camera = chart(page, "pointer_map").locator(".modebar-btn").first
    assert "邵" in saved(page, camera).decode()
    choose(page, "PNG")
    page.wait_for_function(  # The button is checked before the figure is drawn again.
        """document.querySelector(".st-key-view_pointer_map .js-plotly-plot")
            ?._context?.toImageButtonOptions.format === 'png'"""
    )
    assert saved(page, camera).startswith(b"\x89PNG")


def test_a_click_in_the_grid_chooses_a_head_of_a_long_sentence(page):
    type_text(page, ("被告人邵青在柳桥路窃得手机一部，" * 20)[:300])
    expect(chart(page, "pointer_map").locator(".ytick text")).to_have_count(80)
    choose(page, "BERT attention")
    target = chart(page, "encoder_grid").locator(".point").nth(2 * 12 + 4)
    target.hover(force=True)
    settle(page)
    target.click(force=True)
    expect(page.locator(".st-key-encoder_head").get_by_role("radio", name="5")).to_be_checked()
    shaded = numbers(page, "attention_text")
    assert (shaded["layer"], shaded["head"], len(shaded["weights"])) == (3, 5, 300)
