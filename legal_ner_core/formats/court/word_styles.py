"""What a Word file shows that its text does not hold: which runs are hidden, and list numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator

from lxml.etree import _Element

_LEVELS = 9
_DIGITS = "〇一二三四五六七八九"
_CAPITALS = str.maketrans("一二三四五六七八九十百", "壹贰叁肆伍陆柒捌玖拾佰")
_FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")
_SERIES = {
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "decimalEnclosedParen": "⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿⒀⒁⒂⒃⒄⒅⒆⒇",
    "decimalEnclosedFullstop": "⒈⒉⒊⒋⒌⒍⒎⒏⒐⒑⒒⒓⒔⒕⒖⒗⒘⒙⒚⒛",
    "ideographEnclosedCircle": "㈠㈡㈢㈣㈤㈥㈦㈧㈨㈩",
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "lowerLetter": "abcdefghijklmnopqrstuvwxyz",
    "upperLetter": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "lowerRoman": ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"),
    "upperRoman": ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"),
}


def setting(parent: _Element | None, path: str, attribute: str = "val") -> str | None:
    """In any namespace, since Word's XML files have another. An element alone means "on"."""
    found = None if parent is None else parent.find(re.sub(r"(\w+)", r"{*}\1", path))
    if found is None:
        return None
    return next((str(v) for k, v in found.items() if str(k).endswith(f"}}{attribute}")), "on")


def _by_id(parts: list[_Element], tag: str, attribute: str) -> dict[str | None, _Element]:
    return {setting(e, ".", attribute): e for part in parts for e in part.iter(f"{{*}}{tag}")}


class Styles:
    def __init__(self, parts: list[_Element]) -> None:
        self._styles = _by_id(parts, "style", "styleId")

    def hides(self, run_settings: _Element | None, paragraph: _Element | None) -> bool:
        value = (
            setting(run_settings, "vanish")
            or self.inherited(setting(run_settings, "rStyle"), "rPr/vanish")
            or self.inherited(setting(paragraph, "pPr/pStyle"), "rPr/vanish")
        )
        return value in ("on", "1", "true")

    def inherited(self, style: str | None, path: str) -> str | None:
        return next(filter(None, (setting(each, path) for each in self._lineage(style))), None)

    def _lineage(self, name: str | None) -> Iterator[_Element]:
        seen = set()
        while name in self._styles and name not in seen:
            seen.add(name)
            yield self._styles[name]
            name = setting(self._styles[name], "basedOn")


class Numbering:
    """Lists that share a definition count on from each other, unless one says where it starts."""

    def __init__(self, parts: list[_Element], styles: Styles) -> None:
        self._styles = styles
        self._lists = _by_id(parts, "num", "numId")
        self._definitions = _by_id(parts, "abstractNum", "abstractNumId")
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        self._started: set[tuple[str | None, int]] = set()

    def next_for(self, paragraph: _Element) -> str:
        name, depth = self._of(paragraph, "numId"), int(self._of(paragraph, "ilvl") or 0)
        if name not in self._lists:
            return setting(paragraph, "pPr/listPr/t") or ""  # Word's XML spells the number out.
        counts = self._counts[setting(self._lists[name], "abstractNumId")]
        restart = setting(self._override(name, depth), "startOverride")
        if restart and (name, depth) not in self._started:
            self._started.add((name, depth))
            counts[depth] = int(restart) - 1
        counts[depth] = counts.get(depth, self._start(name, depth) - 1) + 1
        for deeper in range(depth + 1, _LEVELS):
            counts.pop(deeper, None)
        level = self._level(name, depth)

        def number(blank: re.Match[str]) -> str:
            own = int(blank[1]) - 1
            form = setting(self._level(name, own), "numFmt") or ""
            is_plain = setting(level, "isLgl") is not None
            return _written(counts.get(own, self._start(name, own)), "" if is_plain else form)

        if setting(level, "numFmt") == "bullet":
            return ""
        label = re.sub(r"%(\d)", number, setting(level, "lvlText") or "")
        return f"{label} " if label[-1:].isalnum() else label

    def _of(self, paragraph: _Element, key: str) -> str | None:
        path = f"pPr/numPr/{key}"
        return setting(paragraph, path) or self._styles.inherited(
            setting(paragraph, "pPr/pStyle"), path
        )

    def _start(self, name: str | None, depth: int) -> int:
        return int(setting(self._level(name, depth), "start") or 1)

    def _override(self, name: str | None, depth: int) -> _Element | None:
        return _by_id([self._lists[name]], "lvlOverride", "ilvl").get(str(depth))

    def _level(self, name: str | None, depth: int) -> _Element | None:
        definition = self._definitions.get(setting(self._lists[name], "abstractNumId"))
        sources = [each for each in (definition, self._lists[name]) if each is not None]
        return _by_id(sources, "lvl", "ilvl").get(str(depth))


def _written(number: int, form: str) -> str:
    series = _SERIES.get(form.removesuffix("Chinese"), "")
    if 0 < number <= len(series):
        return series[number - 1]
    if "Legal" in form:
        return _counted(number).translate(_CAPITALS)
    if "Counting" in form:
        return _counted(number)
    if form == "ideographDigital":
        return "".join(_DIGITS[int(digit)] for digit in str(number))
    if form.startswith("decimalFullWidth"):
        return str(number).translate(_FULL_WIDTH)
    return {"none": "", "decimalZero": f"{number:02}"}.get(form, str(number))


def _counted(number: int) -> str:
    tens, ones = divmod(number, 10)
    if not 0 < number < 100:
        return str(number)
    return _DIGITS[tens] * (tens > 1) + "十" * (tens > 0) + _DIGITS[ones] * (ones > 0)
