"""Gold as JSON Lines: a record for each query, which lists every accepted spelling."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from corpus_store.errors import InputError
from corpus_store.normalize import term_key
from corpus_store.readers.records import fold
from corpus_store.readers.source import Source

from .learners import read_examples, read_taxonomy
from .query import Names, Query
from .tasks import TASKS, task_name

_BETWEEN_RECORDS = re.compile(r"[\s,\[\]\ufeff]*")
"""Records may also stand in an array, or span lines."""
NEEDS_SEED_FILE = "this is labelled text. Name the seed file to score on it: --seeds seeds.toml"


def read_records(source: Source) -> Iterator[Query]:
    """Yield the queries. A broken record is an error, since leaving it out would change the scores."""
    load = cache(lambda read, name: read(source.path.parent / name))
    text, end = source.read(), 0
    while (start := _BETWEEN_RECORDS.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        try:
            fields, end = json.JSONDecoder().raw_decode(text, start)
            if not isinstance(fields, dict):
                raise InputError('expected an object with "task", "seeds" and "gold".')
            yield _query({fold(key): value for key, value in fields.items()}, load)
        except (ValueError, RecursionError) as error:
            cause = error if isinstance(error, InputError) else "the record is not valid JSON."
            raise source.error(str(cause), 1 + text.count("\n", 0, start)) from None


def _query(fields: Mapping[str, Any], load: Callable[..., Any]) -> Query:
    if "text" in fields and "task" not in fields:
        raise InputError(NEEDS_SEED_FILE)
    name = task_name(_field(fields, "task"))
    task = TASKS[name]
    seeds = _SEEDS[task.seeds](fields, load)
    return Query(name, str(fields.get("group") or ""), seeds, _GOLD[task.gold](_field(fields, "gold")))


def _field(fields: Mapping[str, Any], name: str) -> Any:
    if not fields.get(name):
        raise InputError(f'"{name}" is missing or empty.')
    return fields[name]


def _texts(value: Any) -> tuple[str, ...]:
    """Take a list of terms, or one term. A year may well be typed as a number."""
    terms = value if isinstance(value, list) else [value]
    if not terms or not all(type(term) in (str, int) and term_key(str(term)) for term in terms):
        raise InputError(f"expected a term or a list of terms, not {value!r:.80}.")
    return tuple(map(str, terms))


def _names(value: Any) -> Names:
    return frozenset(map(term_key, _texts(value)))


def _members(value: Any) -> list[Names]:
    return list(dict.fromkeys(map(_names, value if isinstance(value, list) else [value])))


def _mapping(value: Any) -> dict[str, Names]:
    if not isinstance(value, dict):
        raise InputError('"gold" must be an object that gives each term its answers: {"Spain": ["Madrid"]}.')
    return {term: _names(answers) for term, answers in value.items()}


def _pairs(value: Any) -> tuple[tuple[str, ...], ...]:
    if not isinstance(value, list) or not all(isinstance(pair, list) and len(pair) == 2 for pair in value):
        raise InputError('"seeds" must be a list of pairs: [["Italy", "Rome"]].')
    return tuple(map(_texts, value))


_SEEDS: dict[str, Any] = {
    "terms": lambda fields, _: _texts(_field(fields, "seeds")),
    "pairs": lambda fields, _: _pairs(_field(fields, "seeds")),
    "taxonomy": lambda fields, load: load(read_taxonomy, str(_field(fields, "taxonomy"))),
    "examples": lambda fields, load: load(read_examples, str(_field(fields, "examples"))),
}
_GOLD: dict[str, Any] = {"members": _members, "names": _names, "mapping": _mapping}
