"""The workbench in a real browser, with the bundled models."""

import io
import json

import docx
import openpyxl
from playwright.sync_api import expect

from tests.fiction import THREE_THEFTS_TEXT
from tests.pages import downloaded, paste, settle, visit

TEXT = f"🙂<b>**</b>\r\n{THREE_THEFTS_TEXT}\r\n证人欧阳澄的证言。"


def upload(page, **files):
    listed = [{"name": n, "mimeType": "text/plain", "buffer": b} for n, b in files.items()]
    page.locator("input[type=file]").set_input_files(listed)


def press(page, key):
    settle(page)
    page.locator(f".st-key-{key} button:enabled").first.click()


def go_to(page, step):
    settle(page)
    page.locator(".st-key-step").get_by_text(step).click()


def mark(page, words):
    return page.locator(".pane mark").get_by_text(words, exact=True)


def select(page, words):
    """Drag over the words where they first stand."""
    settle(page)
    # The pane slides up while the panel above it folds.
    page.wait_for_function("document.getAnimations().every((a) => a.playState !== 'running')")
    left, right, height = page.locator(".pane").first.evaluate(
        """(pane, words) => {
            const run = [...pane.querySelectorAll("span")].find((s) => s.innerText.includes(words));
            const range = new Range(), at = run.textContent.indexOf(words);
            range.setStart(run.firstChild, at);
            range.setEnd(run.firstChild, at + words.length);
            const box = range.getBoundingClientRect();
            return [box.left + 2, box.right - 2, box.top + box.height / 2];
        }""",
        words,
    )
    page.mouse.move(left, height)
    page.mouse.down()
    page.mouse.move(right, height, steps=3)
    page.mouse.up()
    expect(page.locator(".pane .chosen")).to_have_text([words])


def test_from_upload_through_corrections_to_downloads(browser, app, command, tmp_path):
    with visit(browser, f"{app}/workbench") as page:
        upload(page, **{"bad.pdf": b"%PDF-1.7", "贺岚案.txt": TEXT.encode("gb18030")})
        expect(page.get_by_text("bad.pdf is damaged")).to_be_visible()
        expect(page.locator(".pane")).to_have_text(TEXT)
        expect(mark(page, "欧阳澄")).to_have_count(0)  # A witness is no suspect or victim.

        select(page, "撬锁")
        press(page, "label_tool")
        expect(page.locator(".pane mark[data-label='Tool ✓']")).to_have_text("撬锁")
        mark(page, "1.2万元").click()
        expect(page.locator(".pane .chosen")).to_have_text("1.2万元")
        press(page, "delete")
        expect(mark(page, "1.2万元")).to_have_count(0)
        go_to(page, "Offences")
        expect(page.get_by_text("The computed total differs")).to_be_visible()
        press(page, "undo")
        expect(page.locator(".links b")).to_have_text("≈14150")
        page.get_by_role("button", name="2019-01-01").first.click()
        expect(page.locator(".pane .chosen")).to_have_text("次日")

        go_to(page, "Masked draft")
        mark(page, "欧阳澄").click()
        press(page, "switch_change")
        expect(page.locator(".pane").last).to_contain_text("证人欧阳澄")
        draft = docx.Document(io.BytesIO(downloaded(page, "Download the draft as docx")))
        masked = TEXT.replace("贺岚", "贺某").replace("温禾", "温某")
        assert [paragraph.text for paragraph in draft.paragraphs] == masked.splitlines()

        go_to(page, "Export")
        workbook = openpyxl.load_workbook(io.BytesIO(downloaded(page, "Excel workbook")))
        assert [row[7] for row in workbook["Offences"].values] == ["Tool", None, None, "撬锁"]
        corrected = tmp_path / "entities.jsonl"
        corrected.write_bytes(downloaded(page, "JSONL"))
        tool = {
            "start": TEXT.index("撬锁"),
            "end": TEXT.index("欲"),
            "label": "tool",
            "text": "撬锁",
        }
        assert tool in json.loads(corrected.read_bytes())["entities"]
        review = downloaded(page, "Save the review")

    with visit(browser, f"{app}/workbench") as page:
        upload(page, **{"review (1).json": review})
        expect(page.locator(".pane mark[data-label='Tool ✓']")).to_have_text("撬锁")
        assert downloaded(page, "Save the review") == review

    files = ("--train", corrected, "--dev", corrected, "--output", tmp_path / "model")
    assert command("train", "--model", "ddate", "--epochs", 1, *files)[0] == 0


def test_a_dispute_gets_its_summary_once_the_switch_is_taken(browser, app):
    dispute = "原告温禾购茶叶支付86元，称其不符合食品安全标准，请求赔偿1000元，本院判令退还86元。"
    with visit(browser, f"{app}/workbench") as page:
        paste(page, dispute)
        press(page, "switch")
        expect(page.locator(".st-key-label_food")).to_be_visible()
        go_to(page, "summary")
        expect(page.locator(".links td")).to_have_text(["温禾", "茶叶", "86", "1000", "86"])
