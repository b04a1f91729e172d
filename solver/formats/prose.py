"""Tells a line of plain language, such as a title or a question, from a line of cipher."""

import re

TRADE_WORDS = re.compile(
    r"\b(?:[ck]r[yi]pto[gqa]\w{3,}|(?:de|en)?c[iy]pher(?:s|text|ed)?|aristocrats?|patristocrats?"
    r"|xenocrypts?|puzzles?|(?:de|en)(?:crypt|code)(?:ed|d)?|question|problem|exercise|challenge"
    r"|zodiac|copyright|geheimtext|chiffre)\b|https?://|\bwww\.|© ?\d{4}",
    re.IGNORECASE,
)
"""Words that head puzzles, all too long to turn up in a cipher by chance."""

COMMON_WORDS = re.compile(
    r"\b(?:the|of|and|to|in|is|it|that|for|from|by|with|this|was|on|at|my|you|your|are|has|an)\b"
)

_COMMON_PAIRS = """
ab ac ad ag ai al am an ap ar as at av ay ba be bl bo bu by ca ce ch ci ck co cr ct da de di do ds
ea ec ed ee el em en ep er es et ev ew ex ey fa fe fi fo fr ge gh gi go gr ha he hi ho ht ia ic id
ie if ig il im in io ir is it iv ke ki la ld le li ll lo ly ma me mi mo mp my na nc nd ne ng ni no
ns nt od of ol om on oo op or os ot ou ov ow pa pe pl po pr qu ra rd re ri ro rs rt ry sa se sh si
so sp ss st su ta te th ti to tr ts tt tu ty ue ul un ur us ut ve vi wa we wh wi wo yo
"""
COMMON_PAIRS = frozenset(_COMMON_PAIRS.split())
"""About a quarter of all pairs of letters, and nine tenths of those in English words."""

PAIR = re.compile(r"(?=([a-z]{2}))")


def plainness(text: str) -> tuple[float, int]:
    """The share of the text's distinct letter pairs that are common, and how many it has."""
    pairs = set(PAIR.findall(text.lower()))
    return len(pairs & COMMON_PAIRS) / max(len(pairs), 1), len(pairs)


def is_prose(line: str) -> bool:
    if TRADE_WORDS.search(line):
        return True
    if " " not in line:
        return False
    share, pairs = plainness(line)
    if pairs >= 8 and share >= 0.72 and COMMON_WORDS.search(line.lower()):
        return True
    return pairs >= 12 and share >= 0.85
