"""Segmenters for Korean and for the scripts without spaces, each a thin wrapper around a library."""

from collections.abc import Iterable, Sequence
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from ..errors import InputError
from .segmenter import ScriptSegmenter, cut_at

THAI_WINDOW = 200
"""Longer runs are segmented a window at a time, since ambiguous ones are very slow."""

THAI_OVERLAP = 80
"""The words that start this near a window's end are found again in the next, where what follows is seen."""

_SUDACHI_NOUN = "{0},4786,4786,1000,{0},名詞,固有名詞,一般,*,*,*,*,{0},*,*,*,*,*\n"
"""A row of a Sudachi lexicon: a proper noun's connection ids, a low cost, and its part of speech."""


class JiebaSegmenter(ScriptSegmenter):
    """Chinese, by the Rust port of Jieba."""

    def __init__(self, lang: str, user_dictionary: Sequence[str] = ()) -> None:
        import rjieba

        super().__init__(r"\p{Han}")
        # The library's own instance is loaded already, but must not learn one user's words.
        self._jieba = rjieba.Jieba() if user_dictionary else rjieba
        for word in user_dictionary:
            self._jieba.add_word(word, None, None)

    def cut(self, run: str) -> Iterable[str]:
        return self._jieba.cut(run)


class SudachiSegmenter(ScriptSegmenter):
    """Japanese, by Sudachi. `mode` runs from "A", the shortest units, to "C", which keeps names whole."""

    def __init__(self, lang: str, mode: str = "C", user_dictionary: Sequence[str] = ()) -> None:
        from sudachipy import Config, Dictionary, Morpheme

        if mode not in ("A", "B", "C"):
            raise InputError(f"Sudachi's mode is A, B or C, not {mode!r}.")
        super().__init__(r"\p{Han}\p{Hiragana}\p{Katakana}ー〆ｰﾞﾟ", inner="・")
        words = [word for word in user_dictionary if self.is_run(word)]
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            user = [_compile_for_sudachi(words, Path(folder))] if words else []
            # The input plug-ins rewrite Latin letters and brackets, which no run holds, and cost a sixth.
            dictionary = Dictionary(config=Config(system="core", user=user, inputTextPlugin=[]))
        self._sudachi = dictionary.tokenizer(mode, fields=set())
        self._surface = Morpheme.raw_surface

    def cut(self, run: str) -> Iterable[str]:
        return filter(None, map(self._surface, self._sudachi.tokenize(run)))


class ThaiSegmenter(ScriptSegmenter):
    """Thai, by PyThaiNLP's dictionary and nlpO3, the Rust port of its `newmm` engine."""

    def __init__(self, lang: str, user_dictionary: Sequence[str] = ()) -> None:
        import nlpo3

        super().__init__(r"\u0e01-\u0e4e", inner=".")
        # Importing PyThaiNLP is slow, and makes a folder in the user's home.
        words = _installed_file("pythainlp", "pythainlp/corpus/words_th.txt").read_text("utf-8-sig")
        self._segment, self._dictionary = nlpo3.segment, uuid4().hex
        with TemporaryDirectory() as folder:
            path = Path(folder, "words.txt")
            path.write_text("\n".join([*words.splitlines(), *user_dictionary]), "utf-8")
            nlpo3.load_dict(str(path), self._dictionary)

    def cut(self, run: str) -> Iterable[str]:
        start = 0
        while len(run) - start > THAI_WINDOW:  # The library's own "safe" mode repeats text.
            sure_end = start + THAI_WINDOW - THAI_OVERLAP
            for word in self._segment(run[start : start + THAI_WINDOW], self._dictionary):
                yield word
                start += len(word)
                if start >= sure_end:
                    break
        yield from self._segment(run[start:], self._dictionary)


class KiwiSegmenter(ScriptSegmenter):
    """Korean, by Kiwi: particles and endings are split off wherever they start a syllable."""

    def __init__(self, lang: str, user_dictionary: Sequence[str] = ()) -> None:
        from kiwipiepy import Kiwi

        super().__init__(r"\p{Hangul}")
        self._kiwi = Kiwi(num_workers=1, load_multi_dict=False)
        for word in user_dictionary:
            self._kiwi.add_user_word(word)

    def cut(self, run: str) -> Iterable[str]:
        morphemes = self._kiwi.tokenize(run)
        inside = {offset for morpheme in morphemes for offset in range(morpheme.start + 1, morpheme.end)}
        return cut_at(run, {morpheme.start for morpheme in morphemes} - inside)


class IcuSegmenter(ScriptSegmenter):
    """Any language: ICU's word breaker cuts every script without spaces, mostly by a dictionary."""

    def __init__(self, lang: str) -> None:
        from icu4py.breakers import WordBreaker

        super().__init__(r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Tibetan}\p{Line_Break=Complex_Context}")
        self._breaker, self._lang = WordBreaker, lang

    def cut(self, run: str) -> Iterable[str]:
        words = self._breaker(run, self._lang)
        # The dot after a Tibetan syllable is no punctuation, and must not stand in the way of a phrase.
        return " ".join(words).replace(" ་", "་").split() if "་" in run else words


def _compile_for_sudachi(words: Sequence[str], folder: Path) -> str:
    """Write a binary user dictionary into `folder`, and return its path."""
    from sudachipy.sudachipy import build_user_dic

    lexicon = "".join(_SUDACHI_NOUN.format(word) for word in words)
    system = _installed_file("sudachidict-core", "sudachidict_core/resources/system.dic")
    build_user_dic(system=system, lex=[lexicon.encode()], output=folder / "user.dic", description="")
    return str(folder / "user.dic")


def _installed_file(package: str, path: str) -> Path:
    return Path(str(distribution(package).locate_file(path)))
