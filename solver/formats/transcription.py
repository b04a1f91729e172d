"""Reads transcriptions of manuscripts, as the DECODE database keeps them."""

import re
from itertools import count

from unriddle.solver.formats.limits import check_length
from unriddle.solver.formats.scan import Scan, pieces
from unriddle.solver.puzzle import Shape

HEADER = re.compile(
    r"# ?(?:CIPHERTEXT *$|(?:CATALOG(?:UE)?|IMAGE|TRANSCRIBER) NAME\b|TRANSCRIPTION |COMMENTS?:)",
    re.IGNORECASE | re.MULTILINE,
)
HEADER_LINE = re.compile(r"^#(?! ?,| \S(?: |$)).*", re.MULTILINE)
"""A line that starts with `#`, unless that is a symbol among others."""
CATALOG_NAME = re.compile(r"^# ?CATALOG(?:UE)? NAME: *(.*)", re.IGNORECASE | re.MULTILINE)
CLEARTEXT = re.compile(r"<(?i:CLEARTEXT)[-: ]*+(?:[A-Z]{2}\b[: ]*+)?+([^<>]*+)>")
ASIDE = re.compile(r"<(?:CATCHWORD|PLAINTEXT|SIGNATURE)\b[^<>]*>", re.IGNORECASE)
"""Tags for what is on the page but not in the running text."""
FIELD_END = re.compile(r"[,\n]| \. ")
SPELLED_OUT = re.compile(r"(?:\w(?: \w){0,3} ?,\s+){8}")
"""Symbols written sign by sign between commas: `2 3 , 2 7 , 8 ,`."""


def is_transcription(text: str) -> bool:
    if ("#" in text and HEADER.search(text)) or ("<" in text and CLEARTEXT.search(text)):
        return True
    spelled = SPELLED_OUT.match(text)
    return spelled is not None and len(re.findall(r"\w \w", spelled[0])) >= 4


def catalog_name(text: str) -> str:
    match = CATALOG_NAME.search(text)
    return match[1].strip() if match else ""


def scan_transcription(text: str) -> Scan:
    parts = CLEARTEXT.split(ASIDE.sub("\n", HEADER_LINE.sub("", text)))
    runs, cleartexts = parts[::2], parts[1::2]
    cipher = " ".join(runs)
    by_commas = 8 * cipher.count(",") >= len(pieces(cipher))
    labels: list[str] = []
    joins: dict[int, list[str]] = {}
    for run, cleartext in zip(runs, [*cleartexts, None], strict=True):
        fields = FIELD_END.split(run) if by_commas else pieces(run)
        labels += filter(None, ("".join(pieces(field)) for field in fields))
        if cleartext is not None:
            joins.setdefault(len(labels), []).extend(pieces(cleartext))
    check_length(len(labels))
    unknown = count(1)
    labels = [f"{label}({next(unknown)})" if "?" in label else label for label in labels]
    how = f"a transcription with {'commas' if by_commas else 'spaces'} between its symbols"
    scan = Scan(labels, Shape.SEPARATED, how)
    scan.joins = {position: " ".join(words) for position, words in joins.items()}
    return scan
