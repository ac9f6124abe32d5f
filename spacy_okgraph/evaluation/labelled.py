"""One labelled document: a record as `okgraph annotate` writes it, checked against its text."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from corpus_store.errors import InputError
from corpus_store.readers.files import without_surrogates

from ..pipeline.annotating import MAX_CHARS
from ..pipeline.scoring import Identity

Fields = Mapping[str, Any]
Range = tuple[int, int]


@dataclass(frozen=True)
class LabelledText:
    """`spans` or `triples` is None if the document was not labelled for them, and empty if it has none."""

    place: str
    text: str
    spans: frozenset[Identity] | None
    triples: frozenset[Identity] | None
    unlabelled: tuple[Range, ...] = ()
    """The tokens of which a Doc does not say whether they are in an entity."""


def is_accepted(fields: Fields) -> bool:
    """Prodigy keeps the records and spans that were turned down, and says so in their `answer`."""
    return fields.get("answer") not in ("reject", "ignore")


def labelled_text(place: str, record: Fields, unlabelled: tuple[Range, ...] = ()) -> LabelledText:
    """Check a record. A broken one is an error, since leaving it out would change the scores."""
    try:
        text = _text(record)
        spans = frozenset(_span(text, span) for span in _items(record, "spans"))
        triples = frozenset(_triple(text, triple) for triple in _items(record, "triples"))
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    return LabelledText(
        place,
        without_surrogates(text),
        None if record.get("spans") is None else spans,
        None if record.get("triples") is None else triples,
        unlabelled,
    )


def _text(record: Fields) -> str:
    if not isinstance(text := record.get("text"), str):
        hint = " To score algorithms on queries, leave out the seed file." if "task" in record else ""
        raise InputError(f'the record has no "text".{hint}')
    if len(text) > MAX_CHARS:
        raise InputError(f"the text is longer than {MAX_CHARS:,} characters. Split it.")
    return text


def _items(record: Fields, key: str) -> list[Fields]:
    items = record.get(key) or ()
    if not isinstance(items, list | tuple) or not all(isinstance(item, Mapping) for item in items):
        raise InputError(f'"{key}" must be a list of objects, as okgraph annotate writes it, not {items!r:.80}.')
    return list(filter(is_accepted, items))


def _span(text: str, span: Fields) -> Identity:
    offsets = span.get("start"), span.get("end")
    if None in offsets:
        raise InputError(f'a span needs "start" and "end", and {span!r:.80} lacks one.')
    return _label(span, "label"), *_range(text, offsets, span.get("text"), "span")


def _triple(text: str, triple: Fields) -> Identity:
    return _label(triple, "predicate"), *_argument(text, triple, "subject"), *_argument(text, triple, "object")


def _argument(text: str, triple: Fields, role: str) -> Range:
    """A triple that was typed in needs no offsets for a term that the text has once."""
    term, offsets = triple.get(role), triple.get(f"{role}_chars")
    if offsets is None:
        if not isinstance(term, str) or not term:
            raise InputError(f'a triple needs "{role}" or "{role}_chars", and {triple!r:.80} has neither.')
        if (count := text.count(term)) != 1:
            raise InputError(f'the text has the {role} {term!r:.80} {count} times. Give its "{role}_chars".')
        offsets = text.index(term), text.index(term) + len(term)
    return _range(text, offsets, term, role)


def _label(item: Fields, key: str) -> str:
    if not isinstance(label := item.get(key), str) or not label.strip():
        raise InputError(f'"{key}" is missing, empty or not text in {item!r:.80}.')
    return label


def _range(text: str, offsets: Any, quoted: Any, name: str) -> Range:
    """Return the offsets without the space that a selection took in at either end."""
    if not isinstance(offsets, list | tuple) or [type(offset) for offset in offsets] != [int, int]:
        raise InputError(f"the offsets of a {name} must be two whole numbers, not {offsets!r:.80}.")
    start, end = offsets
    if not (0 <= start <= len(text) and 0 <= end <= len(text)):
        raise InputError(f"the {name} at {start}-{end} lies outside the text, which has {len(text):,} characters.")
    covered = text[start:end]
    if not covered.strip():
        raise InputError(f"the {name} at {start}-{end} covers no text.")
    if quoted is not None and str(quoted).strip() != covered.strip():
        raise InputError(
            f"the {name} at {start}-{end} is given as {quoted!r:.80}, but the text there is {covered!r:.80}. "
            "Offsets count characters from 0, and the end is not included."
        )
    return end - len(covered.lstrip()), start + len(covered.rstrip())
