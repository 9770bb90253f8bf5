from random import Random

import pytest

from legal_ner_core.text.normalize import fold, normalize
from legal_ner_core.text.reading import Reading
from legal_ner_core.text.sentences import sentences, windows
from legal_ner_core.text.wraps import lines
from tests.wrapping import STYLES, wrapped

THEFT = """邵青、欧阳澄盗窃、掩饰、隐瞒犯罪所得罪一审刑事判决书
浙江省临溪县人民法院
刑 事 判 决 书
（2019）浙0000刑初12号
公诉机关临溪县人民检察院。
被告人邵青，男，1990年1月19日出生，汉族，初中文化，住临溪县柳桥路18号。因本案于2019年1月3日被刑事拘留。
辩护人温禾，浙江望江律师事务所律师。
临溪县人民检察院以临检刑诉（2019）8号起诉书指控被告人邵青犯盗窃罪，于2019年2月1日向本院提起公诉。\
本院依法适用简易程序，公开开庭审理了本案。现已审理终结。
1.2018年12月31日23时许，被告人邵青在临溪县柳桥路持断线钳剪断门锁，窃得被害人贺岚清的OPPO R15手机\
（价值1,850.50元）及现金人民币12500元。贺岚清（电话13900000000）称：“钱是我放在抽屉里的。”
2.次日凌晨，邵青又到望江小区，窃得电动车一辆，价值1.2万元，后以600元销赃。
本院认为，被告人邵青以非法占有为目的，秘密窃取他人财物，数额较大，其行为已构成盗窃罪。\
依照《中华人民共和国刑法》第二百六十四条、第六十七条第三款之规定，判决如下：
一、被告人邵青犯盗窃罪，判处有期徒刑十个月，并处罚金人民币二千元。
（刑期从判决执行之日起计算，即自2019年1月3日起至2019年11月2日止。）
二、责令被告人邵青退赔被害人贺岚清人民币14350.50元。
审　判　长　　陆　远
人民陪审员　　孟晓舟
二〇一九年三月五日
书　记　员　　沈　宁"""
DISPUTE = """临溪县人民法院
民事判决书
（2020）浙0000民初345号
原告：贺岚，女，1985年6月2日出生，汉族，住临溪县望江小区3幢402室。
被告：临溪顺发食品有限公司，住所地临溪县柳桥路200号。
法定代表人：欧阳澄，该公司经理。
原告贺岚与被告临溪顺发食品有限公司买卖合同纠纷一案，本院于2020年4月1日立案后，依法公开开庭进行了审理。
经审理查明，原告于2020年3月8日在被告处购买“顺发牌”蜂蜜20瓶，支付价款2480元。该蜂蜜的标签不符合\
《预包装食品标签通则》（GB7718-2011）第4.1.3条的规定；被告对此不持异议。
依照《中华人民共和国食品安全法》第一百四十八条第二款、《中华人民共和国民事诉讼法》第一百七十条第一款\
第（一）、（二）项之规定，判决如下：
被告于本判决生效之日起十日内退还原告价款2480元，并赔偿24800元。
审判员陆远
二〇二〇年五月六日
书记员沈宁"""
WIDTHS = range(20, 61)


def read(text):
    return [sentence.text for sentence in sentences(text)]


def cut(text):
    return [text[start:end] for start, end in lines(text)]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("judgment", [THEFT, DISPUTE], ids=["theft", "dispute"])
def test_a_judgment_reads_alike_at_every_width(judgment, style):
    assert cut(judgment) == judgment.split("\n")
    for width in WIDTHS:
        typed = wrapped(judgment, width, **STYLES[style])
        assert read(typed) == read(judgment), width
        for window in windows(typed):
            for character, offset in zip(window.content.text, window.content.offsets, strict=True):
                assert character == (fold(typed[offset]) or "_")


def test_a_sentence_alone_reads_alike_at_every_width():
    random = Random(0)
    clauses = [
        "被告人邵青持断线钳剪断车锁",
        "窃得被害人贺岚清的现金人民币12500元",
        "2018年3月5日23时许",
        "其手机号码为13900000000",
        "在临溪县柳桥路“顺发”超市（东门）内",
        "经鉴定价值1,850.50元",
    ]
    for width in WIDTHS:
        for style in STYLES.values():
            sentence = "，".join(random.sample(clauses, random.randint(2, 6))) + "。"
            typed = wrapped(sentence, width, **style)
            assert read(typed) == [normalize(sentence).text], typed


def test_each_passage_keeps_its_own_width():
    typed = "\n".join([wrapped(THEFT, 22), wrapped(DISPUTE, 45), THEFT])
    assert read(typed) == read(THEFT) + read(DISPUTE) + read(THEFT)


@pytest.mark.parametrize(
    "typed",
    [
        "窃得现金人民币12\n500元。",
        "窃得现金人民币12 \r\n 500元。",
        "价值1.\n2万元",
        "被告人邵青在临溪县柳桥路撬开房门，窃得现金125\n00\n元。",
        "价值1,\n850元",
        "被害人贺\n岚清",
        "1390000\n0000",
        "被告人邵青持断\n线钳剪断车锁。",
        "被害人贺\n岚清报案，电话1390000\n0000。",
        "邵青到案后，\n如实供述。",
        "他说：“走。\n”",
    ],
)
def test_a_few_words_may_be_wrapped_too(typed):
    assert read(typed) == [normalize("".join(typed.split())).text]
    assert Reading(typed).text.splitlines() == read(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "被告人邵青\n被害人贺岚\n证人温禾",
        "被告人邵青盗窃案\n2018年3月，邵青窃得手机一部。",
        "案情摘要\n邵青窃得手机一部，价值1200元。",
        "被告人邵青，男，1990年1月19日出生，住临溪县柳桥路\n被告人温禾，女，1991年2月3日出生，住临溪县望江路\n辩护人陆远",
        "1.黑色手机一部，经鉴定价值人民币1200\n2.白色电脑一台，经鉴定价值人民币3400\n3.现金若干。",
        "邵青窃得黑色手机一部，经鉴定价值1200元\n邵青窃得白色电脑一台，经鉴定价值3400元\n邵青窃得红色电动车，经鉴定价值2100元",
        "邵青窃得手机一部\n温禾在望江小区窃得电动车一辆，后以600元销赃\n贺岚报案\n陆远在柳桥路被民警当场抓获归案",
        "序号\t物品\t价值\n1\t手机\t1200\n2\t电脑\t3400",
        "1 手机 1200\n2 电脑 3400\n3 电动车 2100",
        "（刑期自2019年1月3日起至2019年11月2日止）\n被告人温禾犯盗窃罪，判处拘役四个月。",
        "1200\n3400\n56\n2100",
        "13900000000\n13800000000",
        "电话13900000000\n138号房间",
        "共计1200\n2018年3月5日",
        "审判长陆远\n审判员孟晓舟\n二〇一九年三月五日\n书记员沈宁",
    ],
)
def test_lines_that_an_author_broke_stay_apart(typed):
    assert cut(typed) == typed.split("\n")


def test_an_indent_tells_a_new_line_from_a_wrap():
    full = "\u3000\u3000被告人邵青在柳桥路所窃财物共有以下两件："
    items = "1、黑色手机一部；2、白色笔记本电脑一台及\n电源。"
    assert len(cut(f"{full}\n{items}")) == 1
    assert len(cut(f"{full.strip()}\n{items}")) == 2
    assert len(cut(f"{full[:-1]}\n\u3000\u3000手机已发还贺岚。")) == 2


@pytest.mark.parametrize("number", ["3", "- 3 -", "第 3 页 共 8 页"])
def test_a_page_number_is_no_part_of_the_sentence_that_it_interrupts(number):
    above, below = "被告人邵青在临溪县柳桥路撬开房门，窃得现金人民币12", "500元。"
    assert read(f"{above}\n\n{number}\n\f{below}") == read(above + below)


def test_lines_cover_every_visible_character_once():
    random = Random(0)
    pieces = [*"某1，。）\n\n\r \t\u3000\u2028\x1c", "被告人邵青窃得手机一部" * 2, "\n3\n", "一、"]
    for _ in range(500):
        typed = "".join(random.choices(pieces, k=random.randint(0, 30)))
        assert "".join("".join(cut(typed)).split()) == "".join(typed.split())


def test_a_line_may_hold_many_rows():
    typed = wrapped("被告人邵青窃得手机，价值1200元，" * 5_000, 20)
    assert list(lines(typed)) == [(0, len(typed))]
