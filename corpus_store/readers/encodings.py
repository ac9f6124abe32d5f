"""Name the encoding of a file from its first bytes."""

import codecs
import re

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_WIDE_ENCODINGS = ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_PYTHON_NAMES = {"Shift_JIS": "cp932", "EUC-KR": "cp949", "Big5": "cp950"}
"""A browser means Microsoft's superset by these names, and Python the bare standard."""
_LATIN = {"windows-1250", "windows-1252", "windows-1254", "windows-1257", "ISO-8859-2", "ISO-8859-4", "ISO-8859-13"}
_CONTROL = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f]")


def detect_encoding(sample: bytes, is_whole: bool) -> str | None:
    """Name the encoding of `sample`, which is a whole file or its start. Return None for binary data."""
    if sample.startswith(b"%PDF-"):
        return None
    for mark, name in _BYTE_ORDER_MARKS.items():
        if sample.startswith(mark):
            return name
    if _is_utf8(sample, is_whole):
        return "utf-8"
    for name in _WIDE_ENCODINGS:
        text = sample.decode(name, "replace")
        if re.search("[ \t\r\n]|[a-z]{3}", text) and _is_text(text) and "\ufffd" not in text[:-1]:
            return name
    if not _is_text(sample.decode("latin-1")):
        return None
    from chardetng_py import EncodingDetector

    detector = EncodingDetector()
    detector.feed(sample, last=False)  # A file that was cut short may end inside a character.
    name = detector.guess(tld=None, allow_utf8=False)
    if name in _LATIN and b"\r" in sample and b"\n" not in sample:
        return "mac_roman"  # Excel's "CSV (Macintosh)", which the detector does not know.
    return _PYTHON_NAMES.get(name, name)


def _is_utf8(sample: bytes, is_whole: bool) -> bool:
    """Let a few damaged bytes pass, since a guess at another encoding would garble all of the text."""
    valid, length = codecs.utf_8_decode(sample, "ignore", is_whole)
    valid_bytes = len(valid.encode())
    bad_bytes, continuation_bytes = length - valid_bytes, valid_bytes - len(valid)
    return 2 * bad_bytes <= continuation_bytes and valid.count("\0") <= 1 + len(valid) // 1000


def _is_text(text: str) -> bool:
    return len(_CONTROL.findall(text)) <= 1 + len(text) // 100
