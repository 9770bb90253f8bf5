"""Names in Latin letters, which the models do not know."""

from collections.abc import Iterator

from legal_ner_core.judgment.titles import ANY_TITLE, PRIVATE, titles_of
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage

_LETTERS = Pattern(
    r"(?<![a-z\d@_./-])[a-zà-ɏḀ-ỿ][a-zà-ɏḀ-ỿ.'·-]{1,40}[a-zà-ɏḀ-ỿ](?![a-z\d@_./-])",
    finds={"被害人johnsmith称": "johnsmith"},
    ignores=["helan@example.com"],
)
_CAPITALISED = Pattern(  # Of the text as typed.
    r"(?:[A-Z][a-zà-ɏḀ-ỿ]*+[\s.'·-]*+)*[A-Z][a-zà-ɏḀ-ỿ]++(?:-[a-z]++)?(?:\s(?:de|van|von|bin|al)?\s?[A-Z][a-zà-ɏḀ-ỿ]++)*"
    r"|[A-Z]{3,}+(?:\s[A-Z]{2,}+)+",
    finds=["John Smith", "JOHN SMITH"],
)
_TITLE_BEFORE = Pattern(f'(?:{ANY_TITLE}|{titles_of(*PRIVATE)}|英文名)[：（"]?$', finds=["被害人"])
_BRAND = Pattern(
    "^(?:apple|nike|adidas|gucci|chanel|dior|prada|rolex|sony|canon|dell|huawei|oppo|vivo|think|mac"
    "|windows|android|excel|word|telegram|whatsapp|wechat|facebook|twitter|visa|mate|note|reno)",
    finds=["apple"],
)
_BEFORE_A_BRAND = Pattern(
    '(?:[部台只块双件款辆瓶盒]|品牌|型号|商标|苹果|华为|三星|小米|[牌色]|标[注有示]|品名)[为：]?"?$',
    finds={"一部": "部"},
)
_AFTER_A_BRAND = Pattern(
    '"?(?:牌|型|款|系列|手[机表]|笔记本|电脑|平板|商标|品牌|软件|平台|公司|集团|酒店|酒吧|网站|字样)',
    finds=["牌"],
)


def in_latin_letters(whole: Passage) -> Iterator[Passage]:
    """Words with capital initials are a name, unless they look like a brand."""
    for run in whole.every(_LETTERS):
        before = whole.text[max(0, run.start - 12) : run.start]
        words = run.reading.words(run.span)
        if _TITLE_BEFORE.search(before):
            is_a_name = words.istitle() or len(run) > 5
        else:
            is_a_brand = _BRAND.search(run.text) or _BEFORE_A_BRAND.search(before)
            is_a_name = _CAPITALISED.fullmatch(words) is not None and not is_a_brand
        if is_a_name and not _AFTER_A_BRAND.match(whole.text, run.end):
            yield run
