"""Numbers in digits, in Chinese numerals, in the bankers' forms, or in a mix of them."""

from decimal import Decimal

from legal_ner_core.text.pattern import Pattern

_FORMS = ("零〇○◯oο", "一壹", "二两贰", "三叁", "四肆", "五伍", "六陆", "七柒", "八捌", "九玖")
_DIGITS = {form: value for value, forms in enumerate(_FORMS) for form in forms}
_UNITS = {
    "十": 10,
    "拾": 10,
    "百": 100,
    "佰": 100,
    "千": 1000,
    "仟": 1000,
    "万": 10**4,
    "亿": 10**8,
}

DIGIT = f"[0-9{''.join(_DIGITS)}]"
CHINESE_DIGIT = "[一二两三四五六七八九壹贰叁肆伍陆柒捌玖]"
UNIT = f"[{''.join(_UNITS)}]"
# Normalised text has a full-width comma, or an underscore for a space, between the thousands.
# The letter O is often typed for a zero.
FIGURE = r"(?:\d{1,3}(?:[，_]\d{3}){1,4}(?!\d)|\d(?:\d|o(?![a-np-z])){0,14})(?:\.\d{1,6})?"
SMALL_NUMBER = r"(?:\d{1,2}|[一二两三四五六七八九十]{1,3})"

_AS_DIGITS = str.maketrans("o", "0", "，_")
_TOKEN = Pattern(f"{FIGURE}|{DIGIT}|{UNIT}", finds={"2，480.50余": "2，480.50", "叁仟": "叁"})


def value_of(number: str) -> Decimal:
    """2，480.50, 1.2万, 叁仟, 两千五 or 十五点八万. 余 and the like are passed over."""
    whole, point, fraction = number.partition("点")
    if point:
        digits = "".join(str(_DIGITS[digit]) for digit in fraction if digit in _DIGITS)
        return (value_of(whole) + Decimal(f"0.{digits}0")) * _UNITS.get(fraction[-1:], 1)
    tokens = [match[0] for match in _TOKEN.finditer(number)]
    total = section = pending = Decimal(0)
    for token in tokens:
        if token not in _UNITS:
            pending = Decimal(_DIGITS.get(token, token.translate(_AS_DIGITS)))
        elif (unit := _UNITS[token]) < 10**4:
            section, pending = section + (pending or 1) * unit, Decimal(0)
        else:
            total, section, pending = total + (section + pending) * unit, Decimal(0), Decimal(0)
    if len(tokens) > 1 and len(tokens[-1]) == 1 and pending and tokens[-2] in _UNITS:
        pending *= _UNITS[tokens[-2]] // 10  # 两千五 is 2500, and 3万5 is 35000.
    return total + section + pending


def digit_by_digit(number: str) -> int:
    """A year: 2018, or 二〇一八 with any of the ways to type its zero."""
    return int("".join(str(_DIGITS.get(digit, digit)) for digit in number))


def plain(value: Decimal) -> str:
    """12000 for 1.2万, and 2480.50 with its fen."""
    whole = value == value.to_integral_value()
    return f"{value:.0f}" if whole else f"{value:.{max(2, len(f'{value % 1:f}'.rstrip('0')) - 2)}f}"
