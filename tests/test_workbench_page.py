"""The workbench in a real browser, with the bundled models."""

import io
import json

import docx
import openpyxl
from playwright.sync_api import expect

from legal_ner_core.web.workbench.example import JUDGMENT
from tests.fiction import THREE_THEFTS_TEXT
from tests.judgments import APPEAL, CIVIL
from tests.pages import downloaded, settle, unfold, visit
from tests.test_many_documents import as_csv, zipped
from tests.test_scans import encoded, smudged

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
        go_to(page, "Entities")
        expect(page.locator(".pane mark").first).to_be_visible()
        expect(page.locator(".pane")).to_have_text([TEXT])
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
        expect(page.locator(".totals td").nth(1)).to_have_text("≈14150")
        page.get_by_role("button", name="2019-01-01").first.click()
        expect(page.locator(".pane .chosen")).to_have_text("次日")

        go_to(page, "Masked draft")
        mark(page, "欧阳澄").click()
        press(page, "switch_change")
        expect(page.locator(".pane").last).to_contain_text("证人欧阳澄")
        draft = docx.Document(io.BytesIO(downloaded(page, "Download the draft as docx")))
        masked = TEXT.replace("贺岚", "贺某").replace("温禾", "温某").replace("邵青", "邵某")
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
        upload(page, **{"review (1).json": review, "review (2).json": review})
        go_to(page, "Entities")
        expect(page.locator(".pane mark[data-label='Tool ✓']")).to_have_text("撬锁")
        assert downloaded(page, "Save the review") == review

    files = ("--train", corrected, "--dev", corrected, "--output", tmp_path / "model")
    assert command("train", "--model", "ddate", "--epochs", 1, *files)[0] == 0


def field(page, name):
    return page.locator(f'tr[data-field="{name}"]').first


def asks_before_leaving(page):
    settle(page)
    return page.evaluate("window.onbeforeunload !== null")


def test_a_record_leads_to_its_words_is_corrected_and_is_not_lost_unasked(
    browser, app, command, tmp_path
):
    with visit(browser, f"{app}/workbench") as page:
        press(page, "example")
        expect(page.locator(".doubt")).to_contain_text("8 months, but its dates span 9")
        field(page, "months").get_by_role("button", name="8", exact=True).click()
        expect(page.locator(".pane .chosen")).to_have_text("八个月")
        assert not asks_before_leaving(page)

        field(page, "months").get_by_role("button", name="Correct").click()
        dialog = page.get_by_role("dialog")
        for typed, then in {
            "很久": dialog.get_by_text("is not a number"),
            "九个月": field(page, "months").get_by_text("Corrected"),
        }.items():
            dialog.get_by_role("textbox").fill(typed)
            dialog.get_by_role("button", name="Save").click()
            expect(then).to_be_visible()
        expect(page.locator(".doubt")).to_have_count(0)
        assert asks_before_leaving(page)

        go_to(page, "Masked draft")
        (tmp_path / "example.txt").write_text(JUDGMENT, "utf-8")
        draft = downloaded(page, "Download the draft as txt").decode()
        assert draft == command("redact", tmp_path / "example.txt", "--policy", "current")[1]
        page.get_by_text("2016: parties stay").click()
        expect(page.locator(".pane").last).to_contain_text("被告人邵青")
        page.get_by_text("Your own lists of words").click()
        page.get_by_label("Always mask").fill("邵青")
        page.keyboard.press("Control+Enter")
        expect(page.locator(".pane").last).not_to_contain_text("邵青")

        press(page, "close")
        expect(page.get_by_text("corrections that are not saved")).to_be_visible()
        press(page, "close_anyway")
        expect(page.locator(".pane")).to_have_count(0)
        assert not asks_before_leaving(page)


def test_a_mixed_batch_is_told_apart_overruled_and_tabled(browser, app):
    with visit(browser, f"{app}/workbench") as page:
        upload(page, **{"a.txt": (CIVIL + APPEAL).encode(), "b.txt": JUDGMENT.encode()})
        expect(field(page, "product")).to_contain_text("茶叶")
        expect(page.locator(".st-key-kind input")).to_have_value("Food disputes")
        page.locator(".st-key-kind input").click()
        page.get_by_role("option", name="Any other document").click()
        expect(page.locator('tr[data-field="product"]')).to_have_count(0)

        go_to(page, "All documents")
        expect(page.get_by_text("4 of 4 rows")).to_be_visible()
        expect(page.locator(".js-plotly-plot .point")).to_have_count(3)
        page.get_by_label("Any words").fill("盗窃")
        page.keyboard.press("Enter")
        expect(page.get_by_text("2 of 4 rows")).to_be_visible()
        rows = downloaded(page, "Download these rows as csv").decode().splitlines()
        assert [row.split(",")[4] for row in rows] == ["Defendant", "邵青", "温禾"]


def test_a_zip_with_a_table_and_a_scan(browser, app):
    rows = [["指控", "查明", "卷号"], [THREE_THEFTS_TEXT, "被告人温禾窃得贺岚的现金300元。", "007"]]
    files = {"案件.csv": as_csv(rows, "gbk"), "照片.png": encoded(smudged())}
    with visit(browser, f"{app}/workbench") as page:
        upload(page, **{"卷宗.zip": zipped(files, "gbk")})
        expect(page.get_by_text("案件.csv is not read yet")).to_be_visible()
        expect(page.get_by_text("The text comes from OCR")).to_be_visible()
        settle(page)
        page.locator(".doubt button", has_text="【").first.click()
        expect(page.locator(".pane .chosen")).to_have_count(1)

        unfold(page, page.get_by_test_id("stExpander").first)
        page.get_by_test_id("stRadio").get_by_text("查明").click()
        expect(page.locator(".pane")).to_have_text([rows[1][1]])
        expect(page.get_by_text("is not read yet")).to_have_count(0)
        cases = json.loads(downloaded(page, "Save the review"))["cases"]
        assert [case["name"] for case in cases] == [
            "卷宗.zip/照片.png (OCR)",
            "卷宗.zip/案件.csv:2",
        ]
        go_to(page, "Export")
        workbook = openpyxl.load_workbook(io.BytesIO(downloaded(page, "Excel workbook")))
        header, *_, last = workbook["Summary"].values
        assert dict(zip(header, last, strict=True))["卷号"] == "007"


def test_a_clerk_changes_a_cell_and_adds_and_deletes_a_row(browser, app):
    text = "2020年5月6日，被告人邵青窃得现金2000元。其在门外徘徊许久，终究作罢。"
    with visit(browser, f"{app}/workbench") as page:
        upload(page, **{"案.txt": text.encode()})
        go_to(page, "Offences")
        settle(page)
        page.get_by_role("button", name="2020-05-06").first.click()
        press(page, "row_edit")
        page.get_by_role("textbox", name="Suspect").fill("邵青\n温禾")
        page.get_by_role("button", name="Save", exact=True).click()
        expect(page.locator(".totals tr", has_text="温禾")).to_contain_text("2000")
        select(page, "徘徊")
        settle(page)
        page.get_by_role("button", name="Add a row").click()
        press(page, "row_add_theft")
        expect(page.locator(".wide tbody tr")).to_have_count(2)
        page.keyboard.press("Escape")
        press(page, "row_delete")
        expect(page.locator(".wide tbody tr")).to_have_count(1)
