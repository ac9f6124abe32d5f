"""Learn which wordings state a relation.

A wording is judged by the known pairs that it joins, against the pairs that contradict them. The corpus has few of
those with a cue, but it uses the cue with many other terms of their classes, so links are also learnt from them.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from ..hints import Hints
from .common import NAME, CommonWords
from .frames import ROLES, Frame
from .wordings import VARIED, without_article

MIN_PAIRS, MIN_PAIR_SHARE = 2, 0.025
"""A wording needs this many known pairs, and this share of the commonest wording's."""
MIN_TERMS, MIN_TERM_SHARE, RARE_CUE = 3, 0.008, 25
"""Or a link may have so many terms. One fewer will do if no link of its cue has more than `RARE_CUE`."""
SHORT_LINK = 2
"""One known pair will do for a link of so few words, all of them function words."""
USUAL_SHARE = 0.08
"""A link that has this share of the commonest link's terms is usual, and vouches for the links that it is used with."""
DOUBT, INFIX_DOUBT, MIN_PRECISION = 0.7, 1.5, 0.55
"""A wording is judged as if this many more wrong pairs had been seen with it."""
HINTED = 0.8
"""The least score of a link that the cue file has."""
RIVAL_ROLE, OVER_NAME = 0.56, 0.85
"""What is left of a link's score if it mostly has terms of the other class, as "<capital> of <O>" has, and if it
passes over a name, which may be the better answer."""

Pair = tuple[str, str]
Use = tuple[Frame, int]
"""A frame, and the place of a cue in it."""


def learn_infixes(frames: Iterable[Frame], pairs: Collection[Pair], common: CommonWords) -> dict[str, float]:
    seen = defaultdict[str, set[Pair]](set)
    for frame in frames:
        for subject, object_, infix in frame.infixes():
            if (pair := frame.pair(subject, object_)) and not frame.is_denied((subject, object_), common):
                for wording in (infix, common.loosen(infix), frame.anchored((subject, object_), infix)):
                    seen[wording].add(pair)
    right, wrong = _tally(seen, pairs)
    precisions = {infix: right[infix] / (right[infix] + wrong[infix] + DOUBT) for infix in _frequent(right)}
    # Many of an infix's rival pairs are right too, only not known. It tells more how many known ones it has.
    return {
        infix: (1 + precision) / 2 * right[infix] / (right[infix] + INFIX_DOUBT)
        for infix, precision in precisions.items()
        if precision >= MIN_PRECISION
    }


def learn_links(
    uses: Sequence[Use], cue: str, pairs: Collection[Pair], common: CommonWords, hints: Hints, is_name: bool
) -> dict[str, float]:
    """Learn the links of one cue, and the endings that go with them.

    It has none unless it joins a known pair, or is the relation's name and stands in a hinted way beside one class.
    """
    counts = _count_terms(uses, common)
    most = max(counts.values(), default=0)
    least = max(MIN_PAIRS, USUAL_SHARE * most)
    usual = Counter({link: n for link, n in counts.items() if n >= max(least, counts[_in_other_role(link)] / 4)})
    vouched, seen = set[tuple[str, str]](), defaultdict[str, set[Pair]](set)
    for wording, term, pair in _vouched_for(uses, usual, common):
        vouched.add((wording, term))
        seen[wording].update([pair] if pair else [])
    right, wrong = _tally(seen, pairs)
    terms = usual | Counter(wording for wording, _ in vouched)
    min_terms = max(MIN_TERMS - (most <= RARE_CUE), MIN_TERM_SHARE * most)
    frequent, links = _frequent(right), {}
    for link in sorted(terms) if right.total() else ():
        words = link.split()[1:-1]
        is_short = len(words) <= SHORT_LINK and common.function.issuperset(words)
        evidence = max(right[link], terms[link] - wrong[link])
        precision = evidence / (evidence + wrong[link] + DOUBT)
        is_seen = link in frequent or terms[link] + right[link] >= min_terms or (is_short and right[link])
        if is_seen and precision >= MIN_PRECISION:
            has_rival = counts[_in_other_role(link)] > 1.5 * counts[link] + 1
            links[link] = precision * (RIVAL_ROLE if has_rival else 1) * (OVER_NAME if NAME in words else 1)
    hinted = _hinted(cue, links, right, hints, usual if is_name and not links else Counter())
    links |= {link: max(HINTED, links.get(link, 0)) for link in hinted}
    return dict(_variants(links, usual, common)) | links


def _hinted(cue: str, links: dict[str, float], right: Counter[str], hints: Hints, usual: Counter[str]) -> list[str]:
    """Return a noun's hinted links, if one to its owner was learnt or one to its value is `usual`.

    Known pairs say which role the owner has, or else those usual links do.
    """

    def fill(patterns: list[str], role: str) -> list[str]:
        slots = {"N": cue, "X": role}
        return [" ".join(slots.get(word, word) for word in hint.split()) for hint in patterns]

    ways = []
    for role, other in (ROLES, ROLES[::-1]):
        owners, values = fill(hints.owners, role), fill(hints.values, other)
        if learnt := max((links.get(link, 0) for link in owners), default=0) or sum(usual[link] for link in values):
            ways.append((sum(right[link] for link in values), learnt, owners + values))
    return max(ways)[-1] if ways else []


def _count_terms(uses: Iterable[Use], common: CommonWords) -> Counter[str]:
    """Return how many distinct terms of its role's class each link has."""
    found = {
        (link.wording(side), term)
        for frame, place in uses
        for link in frame.links(place)
        if link.over is None and not frame.is_denied((place, link.place), common)
        for side, term in enumerate(frame.arguments[link.place].terms)
        if term
    }
    return Counter(wording for wording, _ in found)


def _vouched_for(
    uses: Iterable[Use], usual: Collection[str], common: CommonWords
) -> Iterator[tuple[str, str, Pair | None]]:
    """Yield each wording that goes with a usual link, with a known term of theirs, and their pair if both are known."""
    for frame, place in uses:
        for links in frame.readings(place, common):
            subject, object_ = (frame.arguments[link.place] for link in links)
            if subject.may_be(0) and object_.may_be(1) and (term := subject.terms[0] or object_.terms[1]):
                wordings = links[0].wording(0), links[1].wording(1)
                for own, other in (wordings, wordings[::-1]):
                    if other in usual:
                        for wording in (own, *frame.endings(place, links, common)):
                            yield wording, term, frame.pair(links[0].place, links[1].place)


def _variants(links: dict[str, float], usual: Collection[str], common: CommonWords) -> Iterator[tuple[str, float]]:
    """Yield each link without its article and, if it is usual and one word is left, backwards: "<capital> is <O>"."""
    for link in sorted(links, key=links.__getitem__):
        yield (bare := without_article(link, common)), VARIED * links[link]
        if link in usual and link.startswith(ROLES) and len(slots := bare.split()) == 3:
            yield " ".join(reversed(slots)), VARIED * links[link]


def _in_other_role(link: str) -> str:
    return link.replace(*ROLES) if ROLES[0] in link else link.replace(*ROLES[::-1])


def _tally(seen: dict[str, set[Pair]], pairs: Collection[Pair]) -> tuple[Counter[str], Counter[str]]:
    """Count the known pairs that each wording was seen with, and the pairs that contradict them."""
    subjects, objects = map(set, zip(*pairs, strict=True))
    right, wrong = Counter[str](), Counter[str]()
    for wording, found in seen.items():
        others = found.difference(pairs)
        right[wording] = len(found) - len(others)
        # A subject may have many objects, or an object many subjects, so only one kind of rival counts.
        wrong[wording] = min(sum(one in subjects for one, _ in others), sum(two in objects for _, two in others))
    return right, wrong


def _frequent(right: Counter[str]) -> list[str]:
    least = max(MIN_PAIRS, MIN_PAIR_SHARE * max(right.values(), default=0))
    return [wording for wording, count in right.items() if count >= least]
