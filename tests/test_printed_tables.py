"""A table within a judgment reads alike, however it is drawn and whatever file holds it."""

import io
from dataclasses import replace
from decimal import Decimal

import docx
import pytest

from legal_ner_core.formats import court
from legal_ner_core.reports.drafts import Draft
from legal_ner_core.review.case import Case
from tests.crimes import judged, reasons
from tests.test_masking import draft
from tests.test_property_crimes import shares, table

DRAWINGS = {
    "tabs": lambda rows: ["\t".join(row) for row in rows],
    "bars": lambda rows: ["|".join(row) for row in rows],
    "wide bars": lambda rows: ["｜".join(row) for row in rows],
    "Markdown": lambda rows: [
        f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:])
    ],
    "boxes": lambda rows: [line for row in rows for line in ("├──┼──┤", f"│{'│'.join(row)}│")],
}
LOSSES = """序号,日期,被害人,方式,被骗金额（万元）,已退还（万元）
1,2020.5.6,郗望,转账,1.2,0.5
2,2020.5.19,战立,,0.85,
3,,卓玛吉,现金,2,
合计,,,,4.05,0.5"""


def rows_of(text):
    return [line.split(",") for line in text.splitlines()]


def drawn(style, text):
    return "\n".join(DRAWINGS[style](rows_of(text)))


def fraud(printed):
    return table(judged(f"被告人邵青骗取他人钱款，详见下表：\n{printed}", 邵青="诈骗罪"))


def word_file(fill):
    file, content = docx.Document(), io.BytesIO()
    grid = file.add_table(5, 6)
    for row, texts in zip(grid.rows, rows_of(LOSSES), strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    fill(grid)
    file.save(content)
    return content.getvalue()


@pytest.mark.parametrize("gap", ["\t", "  ", " | "])
def test_a_printed_table_gives_a_row_for_each_of_its_rows(gap):
    lines = [
        "时间 地点 被害人 财物 价值（元）",
        "2020.5.6 柳桥路8号 贺岚 手机1部 1200",
        "2020.5.19 东湖路 陆云 电瓶2个 1，350.50",
        "合计 2550.50",
    ]
    printed = "\n".join(line.replace(" ", gap) for line in lines)
    found = table(judged(f"被告人邵青先后盗窃2次，详见下表：\n{printed}", 邵青="盗窃罪"))
    assert [(str(r.when), r.words["victim"][0].text) for r in found.rows] == [
        ("2020-05-06", "贺岚"),
        ("2020-05-19", "陆云"),
    ]
    assert (shares(found), found.stated.value) == ({"邵青": Decimal("2550.5")}, Decimal("2550.5"))
    assert reasons(found) == []


@pytest.mark.parametrize("style", DRAWINGS)
def test_an_empty_cell_keeps_the_others_under_their_headings(style):
    found = fraud(drawn(style, LOSSES))
    assert [row.words["victim"][0].text for row in found.rows] == ["郗望", "战立", "卓玛吉"]
    assert (shares(found), found.stated.value, reasons(found)) == ({"邵青": 40500}, 40500, [])
    assert [amount.value for amount in found.set_apart("returned")] == [5000]


def test_a_table_of_victims_and_sums_needs_no_dates():
    found = fraud(drawn("tabs", "被害人,损失（元）\n贺岚,900\n陆云,300\n小计,1200\n苏小满,50"))
    assert (found.count, found.total.value, reasons(found)) == (3, 1250, [])


def test_a_list_of_goods_is_no_list_of_thefts():
    goods = drawn("tabs", "序号,物品,价值\n1,手机,900元\n2,项链,300元")
    assert table(f"2020年5月6日，被告人邵青窃得贺岚的手机、项链。经鉴定：\n{goods}").count == 1


def test_a_row_that_lacks_a_cell_is_counted_and_pointed_out():
    found = fraud(drawn("tabs", "日期,被害人,金额,备注\n2020.5.6,贺岚,900,现金\n陆云,300,转账"))
    assert (found.total.value, reasons(found)) == (1200, ["uneven"])


@pytest.mark.parametrize("style", DRAWINGS)
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "序号,被害人,住址,电话\n1,郗望,临溪县云水间,1234567\n2,战立,,7654321",
            "序号,被害人,住址,电话\n1,郗某,临溪县×,×\n2,战某,,×",
        ),
        (
            "被保险人,郗望\n号牌号码,青Z12345\n定损金额,2360元\n证件号码,990101-19900307-0018",
            "被保险人,郗某\n号牌号码,×\n定损金额,2360元\n证件号码,×",
        ),
        (
            "姓名,战立,性别,女\n曾用名,,民族,汉族\n住　　址,临溪县柳桥路8号,电话,1234567",
            "姓名,战某,性别,女\n曾用名,,民族,汉族\n住　　址,临溪县×,电话,×",
        ),
        (
            "序号,日期,被害人,金额\n1,5月6日,郗望,900\n2,詹若水,300\n3,5月9日,战立,50",
            "序号,日期,被害人,金额\n1,5月6日,郗某,900\n2,詹某,300\n3,5月9日,战某,50",
        ),
        (
            "借款人,账号,余额\n郗望,6200 0000 0000 0001,980",
            "借款人,账号,余额\n郗某,×,980",
        ),
    ],
    ids=["columns", "a form", "a form of four columns", "a cell missing", "digits side by side"],
)
def test_a_draft_masks_what_the_headings_point_out(style, text, expected):
    assert draft(drawn(style, text)) == drawn(style, expected)


def test_a_word_table_keeps_its_empty_and_merged_cells_and_a_row_to_a_line():
    def fill(grid):
        grid.cell(2, 1).merge(grid.cell(3, 1))
        grid.cell(4, 0).merge(grid.cell(4, 3))
        grid.cell(0, 4).text = "被骗金额"
        grid.cell(0, 4).add_paragraph("（万元）")

    text = court.read(word_file(fill), "a.docx").text
    assert text == drawn("tabs", LOSSES.replace("金额", "金额 "))
    assert fraud(text).total.value == 40500


def test_a_web_pages_table_keeps_its_empty_and_merged_cells():
    page = (
        "<table><tr><th>日期<th>被害人<th><p>金额<p>（元）<tr><td rowspan=2>5月6日<td>贺岚<td>900"
        "<tr><td>陆云<td>0<tr><td colspan=2>合计<td>900</table>"
    )
    expected = "日期,被害人,金额 （元）\n5月6日,贺岚,900\n,陆云,0\n合计,,900"
    assert court.read(page.encode(), "a.html").text == drawn("tabs", expected)


def test_a_review_that_was_saved_without_the_empty_cells_still_masks_its_word_file():
    content = word_file(lambda grid: setattr(grid.cell(3, 2), "text", "詹若水"))
    rows = rows_of(LOSSES.replace("卓玛吉", "詹若水"))
    old = "\n".join("\t".join(filter(None, row)) for row in rows)
    case = replace(Case("a.docx", old, "ruling"), word_file=content)
    masked = docx.Document(io.BytesIO(Draft([case], content).docx())).tables[0]
    assert [cell.text for cell in masked.rows[3].cells] == ["3", "", "詹某", "现金", "2", ""]
