from decimal import Decimal
from random import Random

import pytest

from legal_ner_core.judgment.values.amounts import amounts_in, in_yuan
from legal_ner_core.judgment.values.dates import dates_in
from legal_ner_core.judgment.values.numerals import plain
from legal_ner_core.text.reading import Reading


def amounts(text):
    return amounts_in(Reading(text))


@pytest.mark.parametrize(
    ("typed", "value", "approximate"),
    [
        ("2，480.50元", "2480.50", False),
        ("2,480.50元", "2480.50", False),
        ("３２００元", "3200", False),
        ("7 400余元", "7400", True),
        ("1.2万元", "12000", False),
        ("人民币叁仟元整", "3000", False),
        ("二千元", "2000", False),
        ("两千五百元", "2500", False),
        ("一万零五十元", "10050", False),
        ("壹拾贰万叁仟元", "123000", False),
        ("3万5千元", "35000", False),
        ("十二元五角", "12.50", False),
        ("300余元", "300", True),
        ("1万余元", "10000", True),
        ("约200元", "200", True),
        ("五、六百元", "500", True),
        ("一两千元", "1000", True),
        ("8000至1万元", "8000", True),
    ],
)
def test_an_amount_has_its_decimal_value(typed, value, approximate):
    text = f"窃得现金{typed}。"
    (amount,) = amounts(text)
    assert (plain(amount.value), amount.approximate) == (value, approximate)
    assert text[slice(*amount.span)] == typed


def test_any_figure_reads_the_same_however_its_thousands_are_set_off():
    random = Random(1)
    for _ in range(200):
        value = Decimal(random.randrange(1, 10 ** random.randint(3, 11))) / 100
        typed = f"{value:,f}".replace(",", random.choice([",", "，", " ", ""]))
        assert [amount.value for amount in amounts(f"价值{typed}元")] == [value]


def in_numerals(number):
    words = ""
    for unit, size in (("万", 10**4), ("千", 1000), ("百", 100), ("十", 10), ("", 1)):
        count, number = divmod(number, size)
        if count:
            words += (in_numerals(count) if count > 9 else "零一二三四五六七八九"[count]) + unit
        elif words and number and not words.endswith("零"):
            words += "零"
    return words.removeprefix("一") if words.startswith("一十") else words


def test_any_number_reads_back_from_its_numerals():
    random = Random(1)
    for number in (random.randrange(1, 10 ** random.randint(1, 8)) for _ in range(1000)):
        assert [amount.value for amount in amounts(f"价值{in_numerals(number)}元")] == [number]


@pytest.mark.parametrize(("words", "restated"), [("叁仟", 3000), ("贰仟", 2000)])
def test_an_amount_repeated_in_words_counts_once(words, restated):
    (amount,) = amounts(f"现金3000元（人民币{words}元整）")
    assert (amount.value, amount.restated_as) == (3000, restated)


def test_a_sum_leaves_out_foreign_money_and_is_approximate_with_any_part():
    assert str(in_yuan(amounts("港币200元、50美元、人民币100元"))) == "100"
    assert str(in_yuan(amounts("100元和300余元"))) == "≈400"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *((f"二{zero}一八年三月五日", ["2018-03-05"]) for zero in "〇○0O零"),
        ("2018.3.5", ["2018-03-05"]),
        ("2018年12月31日，次日，当晚", ["2018-12-31", "2019-01-01?", "2019-01-01?"]),
        ("2020年2月28日，次日", ["2020-02-28", "2020-02-29?"]),
        ("2018年3月5日，同年6月2日，同月9日", ["2018-03-05", "2018-06-02?", "2018-06-09?"]),
        ("2018年12月5日，次月3日", ["2018-12-05", "2019-01-03?"]),
        ("2018年3月5日，1990年1月2日出生，同年6月2日", ["2018-03-05", "1990-01-02", "2018-06-02?"]),
        ("2018年6月初的一天，次日", ["2018-06", "2018-06?"]),
        ("2018年2月30日", ["2018-02"]),
        ("次日", ["?"]),
    ],
)
def test_a_date_is_resolved_from_the_event_before_and_marked(text, expected):
    assert [f"{when}{'?' * when.inferred}" for when in dates_in(Reading(text))] == expected
