"""Okabe and Ito's colours, which colour-blind readers can tell apart.

There are fewer than labels, so related labels share one. A label's name always stands beside it.
"""

import zlib

VERMILION, BLUE, ORANGE, GREEN = "#d55e00", "#0072b2", "#e69f00", "#009e73"
PURPLE, SKY, YELLOW, GREY = "#cc79a7", "#56b4e9", "#d9cb1f", "#8c8c8c"
COLOURS = (BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY, YELLOW, GREY)

_BY_LABEL = {
    "suspect": VERMILION,
    "victim": BLUE,
    "stolen_money": ORANGE,
    "item_value": ORANGE,
    "proceeds": ORANGE,
    "stolen_item": GREEN,
    "tool": PURPLE,
    "time": SKY,
    "place": YELLOW,
    "organization": GREY,
    "person": VERMILION,
    "judicial_body": GREY,
    "case_number": SKY,
    "charge": PURPLE,
    "food": GREEN,
    "ingredient": ORANGE,
    "date": SKY,
    "statute": PURPLE,
    "role": BLUE,
    "drug": GREEN,
    "weight": ORANGE,
}


def label_colour(label: str) -> str:
    return _BY_LABEL.get(label) or COLOURS[zlib.crc32(label.encode()) % len(COLOURS)]
