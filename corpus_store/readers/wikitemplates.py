"""The words that a wiki's templates stand for.

Each wiki has templates of its own, so they are judged by their place and by the shape of their arguments. That
takes two steps: `mark_template` turns each into its words between two marks, and `place_templates` keeps the words
of those that stand in a sentence.
"""

import re

import regex

_START, _END = "\x02", "\x03"
_LOOK_BACK = 12
_MARKED = re.compile(f"{_START}([^{_END}]*){_END}")
_APART_FROM_PROSE = regex.compile(
    rf"^[ \t:*#;]*+(?:[ \t]*+{_START}[^{_END}]*+{_END})++(?=[ \t]*+$|\p{{Lu}}|'''|\[\[[^\[\]|:]*+:)", regex.MULTILINE
)
"""Templates that fill a line or a list item, or that a new sentence or a picture follows with no space."""

_ARGUMENT = re.compile(r"\|((?:\[\[[^\[\]]*+\]\]|[^|])*+)")
_ARGUMENT_NAME = re.compile(r"([^=<\[]*)=")
_LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(-[A-Za-z]+)*")
_NUMBER = re.compile(r"[+−-]?\d[\d.,/+ ]*")
_FORMULA_PART = re.compile(r"[(\[]?([A-Z][a-z]?){1,3}[)\]]?|\d{0,3}[+−-]?|[()\[\]]")
_YEAR = re.compile(r"\d{4}[a-z]?")
_NO_WORD = re.compile(r".*[ˈˌː].*|\w+://\S+|[\w.-]+(/[\w.-]+){2,}|.+\.(?i:og[ga]|mp3|wav|flac|svg|png|jpe?g)")
"""A pronunciation, an address or a file."""
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー]"
_WORD_END = regex.compile(rf"""(?:[[\w.,:!?)\]”]--{_UNSPACED}]|(?<!&#?\w+);)(?:''+|")?\Z""", regex.V1)
"""The end of a word that a space would follow, with its punctuation and emphasis. `&nbsp;` is none."""

_SIGNS = {"nbsp": " ", "ndash": " – ", "mdash": " – ", "snd": " – ", "spaced ndash": " – "}
_NOT_SHOWN = re.compile(r"(sfn|efn|refn|ipa|respell|anchor).*|.*icon|rp?")
"""Templates whose arguments only look like words of the sentence. Wikis copy them from one another, names and all."""


def without_marks(text: str) -> str:
    return text.replace(_START, "").replace(_END, "")


def mark_template(template: str) -> str:
    """Return the marked words of a template, given what is between its braces. A box, on several lines, has none."""
    template = without_marks(template)
    name = template.partition("|")[0].strip().lower()
    if name in _SIGNS:
        return _SIGNS[name]
    arguments = [] if "\n" in template or _NOT_SHOWN.fullmatch(name) else _unnamed_arguments(template)
    if arguments and _NO_WORD.fullmatch(arguments[0]):
        arguments = []
    # Text that names its language is prose wherever it stands, so it is not marked.
    if arguments and name.startswith("lang-"):
        return arguments[0]
    if len(arguments) > 1 and _LANGUAGE_CODE.fullmatch(arguments[0]):
        return arguments[-1]
    return f"{_START}{_words(name, arguments)}{_END}"


def place_templates(text: str) -> str:
    """Drop the marked templates that are in no sentence or hang on a word like a footnote, and unmark the others."""
    start, *rest = _MARKED.split(_APART_FROM_PROSE.sub("", text))
    kept, before = [start], start[-_LOOK_BACK:]
    for words, after in zip(rest[::2], rest[1::2], strict=True):
        is_note = _WORD_END.search(before) and not after[:1].isalnum()
        kept.append(after if is_note else words + after)
        before = (before + kept[-1])[-_LOOK_BACK:]
    return "".join(kept)


def _unnamed_arguments(template: str) -> list[str]:
    arguments = []
    for argument in _ARGUMENT.findall(template):
        name = _ARGUMENT_NAME.match(argument)
        if not name:
            arguments.append(argument.strip())
        elif name[1].strip().isdigit():
            arguments.append(argument[name.end() :].strip())
    return list(filter(None, arguments))


def _words(name: str, arguments: list[str]) -> str:
    if ":" in name:  # A function of the wiki, such as formatnum.
        value = name.partition(":")[2].strip()
        return value if _NUMBER.fullmatch(value) and not name.startswith("#") else ""
    if not arguments or _is_citation(arguments):
        return ""
    if name in {"convert", "cvt"}:  # Its later arguments are the units to convert to.
        is_range = len(arguments) > 3 and arguments[2][:1].isdigit()
        return " ".join(arguments[: 4 if is_range else 2])
    if _NUMBER.fullmatch(arguments[0]):  # A date or a measure.
        return " ".join(arguments)
    if all(map(_FORMULA_PART.fullmatch, arguments)):
        return "".join(arguments)
    return arguments[0]


def _is_citation(arguments: list[str]) -> bool:
    """Tell whether the arguments are authors and a year."""
    *authors, year = arguments
    return bool(authors) and _YEAR.fullmatch(year) is not None and not re.search(r"\d", "".join(authors))
