"""Tell from its fixed wording that a text is not of the domain it is being read in."""

import re

from legal_ner_core.text.normalize import normalize

# The first wording that a text has gives the domains that fit it, the best first.
_FITTING = {
    "罪犯.{0,400}?(?:[予以议]减刑|[予以议]假释|暂予监外执行)": ["ruling"],
    "盗窃|窃[得取]|扒窃|[盗偷]走|被盗": ["theft", "theft-12", "ruling"],
    "(?:有害|安全标准的)食品罪": ["food", "ruling"],
    "食品安全(?:法|标准|国家标准)|预包装食品": ["food"],
    "毒品罪|吸毒罪|[卖买持获有食]毒品|甲基苯丙胺|海洛因": ["drugs", "ruling"],
    "被告人.{0,40}?犯[^，。罪]{2,20}罪": ["ruling"],
}
_KNOWN = {domain for domains in _FITTING.values() for domain in domains}


def better_domain(text: str, domain: str) -> str | None:
    """None if `domain` fits, or if that cannot be told."""
    read = normalize(text).text
    fitting = next((domains for cue, domains in _FITTING.items() if re.search(cue, read)), [domain])
    return fitting[0] if domain in _KNOWN and domain not in fitting else None
