"""Conjunctions and prepositions that are written as the start of the next word, as in Arabic and Hebrew."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from corpus_store.vocabulary import Shape

from .text import Stretch, Text

HOSTS = 1_500
"""Prefixes are learnt from this many of the commonest words."""
MIN_HOST_COUNT, MIN_HOSTS = 20, 50
MIN_SHARE = 0.3
"""The share of those words that a prefix must stand before. Arabic "and" reaches 0.9."""
MIN_STEM = 3
"""The fewest letters of a word that a prefix is cut from, unless it is among the commonest `SHORT_HOSTS`."""
SHORT_HOSTS = 100
MAX_RATIO = 3
"""A word may be so many times commoner with a particle than without it, as a name that is mostly listed is."""
MAX_OWN_PREFIXES = 0.05
"""A word begins with no particle if this share of its uses has the article, or the particle again, before it."""


@dataclass(frozen=True)
class Prefixes:
    articles: Collection[str] = ()
    """These stay on their word, as a form of it."""
    hosts: dict[int, int] = field(default_factory=dict)
    """The word of each token that has lost particles."""


def split_particles(text: Text, particles: Collection[str] = (), articles: Collection[str] = ()) -> Prefixes:
    """Cut the particles off their words. The given `particles` and `articles` add to the learnt ones."""
    units, counts = text.units, text.counts()
    caseless = np.flatnonzero((units.shapes == Shape.CASELESS) & ~units.unspaced & (counts > 0))
    caseless = caseless[np.argsort(-counts[caseless], kind="stable")]
    words = {units.texts[unit]: count for unit, count in zip(caseless.tolist(), counts[caseless].tolist(), strict=True)}
    learnt_particles, learnt_articles = _learn_prefixes(words)
    particles, articles = sorted({*particles, *learnt_particles}), sorted({*articles, *learnt_articles})
    if not particles:
        return Prefixes(articles)
    splits = _Splitter(words, particles, articles).splits()
    ids = {particle: units.token(particle) for particle in particles}
    units.function[list(ids.values())] = True
    cut, rest = np.zeros((2, len(units)), np.int32)
    for word, (particle, host) in splits.items():
        cut[units.ids[word]], rest[units.ids[word]] = ids[particle], units.ids[host]
    text.rewrite(lambda stretch: _split(stretch, cut, rest))
    hosts: dict[int, int] = {}
    for word, (_, host) in splits.items():  # Shorter words come first.
        hosts[units.ids[word]] = hosts.get(units.ids[host], units.ids[host])
    return Prefixes(articles, hosts)


def _learn_prefixes(words: dict[str, int]) -> tuple[list[str], list[str]]:
    """Find the prefixes that most words take. An article is one that the others stand before."""
    hosts = {word for word, count in list(words.items())[:HOSTS] if count >= MIN_HOST_COUNT and len(word) >= MIN_STEM}
    uses = Counter(word[:size] for word in words for size in (1, 2, 3) if word[size:] in hosts)
    found = {prefix for prefix, count in uses.items() if count >= max(MIN_HOSTS, MIN_SHARE * len(hosts))}
    simple = {prefix for prefix in found if not any(prefix[:cut] in found and prefix[cut:] in found for cut in (1, 2))}
    inner = {prefix: sum(uses[outer + prefix] >= uses[prefix] / 2 for outer in simple) for prefix in simple}
    article = max(inner, key=lambda prefix: (inner[prefix], uses[prefix]), default="")
    if not article or inner[article] < 2:
        return sorted(simple), []
    return sorted(prefix for prefix in simple - {article} if prefix[1:] != article[1:] or len(prefix) == 1), [article]


class _Splitter:
    def __init__(self, words: dict[str, int], particles: list[str], articles: list[str]) -> None:
        self.words, self.particles, self.articles = words, particles, articles
        self.short_hosts = set(list(words)[:SHORT_HOSTS])

    def splits(self) -> dict[str, tuple[str, str]]:
        """Return the first particle and the rest of each word that has one, shortest word first."""
        found = {}
        for word in sorted(self.words, key=len):
            for particle in self.particles:
                if word.startswith(particle) and (host := self._host(word, particle)):
                    found[word] = particle, host
        return found

    def _host(self, word: str, particle: str) -> str | None:
        """Return what follows the particle. It may have swallowed the first letter of an article."""
        count, rest = self.words.get, word[len(particle) :]
        readings = [rest, *(article[0] + rest for article in self.articles if rest.startswith(article[1:]))]
        host = max(readings, key=lambda reading: count(reading, 0))
        is_long_enough = len(rest) >= MIN_STEM or host in self.short_hosts
        own_prefixes = sum(count(prefix + word, 0) for prefix in (particle, *self.articles))
        is_likely = self.words[word] <= MAX_RATIO * count(host, 0) and own_prefixes < MAX_OWN_PREFIXES * count(word, 0)
        return host if is_long_enough and is_likely else None


def _split(stretch: Stretch, cut: np.ndarray, rest: np.ndarray) -> Stretch:
    for _ in range(3):  # Particles stand before each other.
        places = np.flatnonzero(cut[stretch.units])
        words = stretch.units[places]
        stretch.units[places] = cut[words]
        stretch = stretch.with_inserted(places + 1, rest[words], glued=True)
    return stretch
