"""Which tokenizer a language gets, in a form that can be stored and sent to workers."""

import inspect
import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cache, cached_property
from importlib import metadata
from threading import Lock
from typing import Any, NamedTuple, Self

from .. import registry
from ..errors import InputError, MissingExtraError
from .dictionary import read_user_dictionary, single_words
from .languages import language_code
from .libraries import IcuSegmenter, JiebaSegmenter, KiwiSegmenter, SudachiSegmenter, ThaiSegmenter
from .rules import RuleSegmenter
from .segmenter import Segmenter
from .tokenizer import Tokenizer


class BuiltIn(NamedTuple):
    factory: type
    extra: str
    packages: tuple[str, ...]
    default_for: tuple[str, ...] = ()


BUILT_INS = {
    "spacy": BuiltIn(RuleSegmenter, "", ("spacy",)),
    "rjieba": BuiltIn(JiebaSegmenter, "zh", ("rjieba",), ("zh", "yue", "wuu", "gan", "lzh")),
    "sudachi": BuiltIn(SudachiSegmenter, "ja", ("sudachipy", "sudachidict-core"), ("ja",)),
    "pythainlp": BuiltIn(ThaiSegmenter, "th", ("nlpo3", "pythainlp"), ("th",)),
    "kiwi": BuiltIn(KiwiSegmenter, "ko", ("kiwipiepy", "kiwipiepy-model"), ("ko",)),
    "icu": BuiltIn(IcuSegmenter, "icu", ("icu4py",), ("km", "lo", "my", "bo", "dz")),
}
for _name, _built_in in BUILT_INS.items():
    registry.tokenizers.register(_name, func=_built_in.factory)

_DEFAULTS = {lang: name for name, built_in in BUILT_INS.items() for lang in built_in.default_for}
_loading = Lock()


@dataclass(frozen=True)
class TokenizerSpec:
    """Everything that decides how text is cut. It refers to no outside file."""

    lang: str
    name: str
    settings: dict[str, Any] = field(default_factory=dict, hash=False)

    @classmethod
    def for_language(cls, lang: str, name: str | None = None, **settings: Any) -> Self:
        """Choose the tokenizer `name`, or the best for `lang`, and check that it could be loaded."""
        lang = language_code(lang)
        return cls(lang, name or _DEFAULTS.get(lang, "spacy")).updated(**settings)

    def updated(self, **settings: Any) -> Self:
        """Lay `settings` over the present ones, and check that the tokenizer could be loaded."""
        settings = self.settings | settings
        if entries := read_user_dictionary(settings.pop("user_dictionary", None) or ()):
            settings["user_dictionary"] = entries
        spec = replace(self, settings=settings)
        spec._check()
        return spec

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        return cls(data["lang"], data["name"], dict(data["settings"]))

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def user_dictionary(self) -> list[str]:
        """The words and phrases that the user wants as terms."""
        return list(self.settings.get("user_dictionary", ()))

    @property
    def version(self) -> str:
        """The installed versions of the library and its dictionary, such as "rjieba 0.2.2"."""
        if self.name not in BUILT_INS:
            entries = metadata.entry_points(group=registry.tokenizers.entry_point_namespace, name=self.name)
            return ", ".join(f"{entry.dist.name} {entry.dist.version}" for entry in entries if entry.dist)
        built_in = BUILT_INS[self.name]
        try:
            return ", ".join(f"{package} {metadata.version(package)}" for package in built_in.packages)
        except metadata.PackageNotFoundError:
            raise MissingExtraError(f"The {self.name} tokenizer", built_in.extra) from None

    def load(self) -> Tokenizer:
        """Return this process's tokenizer for the spec, loading it the first time."""
        with _loading:
            return _load(self._json)

    @cached_property
    def _json(self) -> str:
        return json.dumps(self.to_dict(), sort_keys=True)

    def _factory(self) -> Callable[..., Segmenter]:
        return registry.look_up(registry.tokenizers, self.name, "tokenizer")

    def _arguments(self) -> dict[str, Any]:
        """Return the factory's arguments. Only a factory that takes a user dictionary is given it."""
        arguments = {"lang": self.lang, **self.settings}
        parameters = inspect.signature(self._factory()).parameters.values()
        takes_words = any(each.name == "user_dictionary" or each.kind is each.VAR_KEYWORD for each in parameters)
        if (entries := arguments.pop("user_dictionary", None)) and takes_words:
            arguments["user_dictionary"] = single_words(entries)
        return arguments

    def _check(self) -> None:
        try:
            inspect.signature(self._factory()).bind(**self._arguments())
            json.dumps(self.settings)
        except TypeError as error:
            raise InputError(f"Wrong settings for the {self.name} tokenizer: {error}.") from None
        _ = self.version  # Raises if the library is missing.


@cache
def _load(spec_json: str) -> Tokenizer:
    spec = TokenizerSpec.from_dict(json.loads(spec_json))
    spec._check()
    return Tokenizer(spec.lang, spec._factory()(**spec._arguments()))
