"""Choose what a tagger keeps of the lexicon, and number it. A rare term is kept only if it is a member."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import regex

from corpus_store.blocks import BOUNDARY

from ....model.examples import Example, terms_of
from ....model.rarity import MIN_SAVED_COUNT
from ...members import hiding_phrases
from ..terms.membership import MIN_CHANCE, Member, Membership
from .habits import Habits, measure_habits
from .keys import key_of
from .titles import find_titles
from .vocabulary import BEYOND, Entries, Vocabulary

WORDS, PHRASES = 60_000, 120_000
"""So many of the most frequent are kept."""
MIN_AFTER_ARTICLE = 0.1
"""A function word that follows the commonest one in this share of its uses may be a very frequent noun."""
MEMBER_WEIGHT = 4
"""Where letter case cannot tell two readings apart, a member is taken to be so many times as frequent."""
BARRED = -1.0
"""The chance of a term that the user has kept out of a set."""

_IDEOGRAPHS = regex.compile(r"\p{Han}{2}")
"""A function word that has them is as likely a very frequent noun."""


@dataclass(frozen=True)
class Roster:
    """Rows are `UNKNOWN`, `BEYOND`, the words, the phrases, then the members and rejects that the lexicon lacks."""

    membership: Membership

    @cached_property
    def terms(self) -> np.ndarray:
        """The term of each row, or `BOUNDARY`."""
        words, phrases = self._kept
        return np.concatenate([[BOUNDARY] * 2, words, phrases, [BOUNDARY] * len(self._unmined)]).astype(np.int64)

    @property
    def word_count(self) -> int:
        """The rows before the phrases."""
        return 2 + len(self._kept[0])

    @cached_property
    def rows(self) -> np.ndarray:
        """The row of each term of the lexicon."""
        rows = np.zeros(len(self.membership.model.lexicon), np.int64)
        rows[self.terms] = np.arange(len(self.terms))
        rows[BOUNDARY] = BEYOND
        return rows

    def row_of(self, named: Member | Example) -> int:
        return int(self.rows[named.term]) if named.term else self._first_unmined + self._unmined[named.text]

    @cached_property
    def chances(self) -> np.ndarray:
        """That each row is in each set: (rows, sets). Only members reach `MIN_CHANCE`, and only given ones 1."""
        membership, chances = self.membership, np.zeros((len(self.terms), len(self.membership.sets)), np.float32)
        for indices, growth in membership.groups:
            unsure = growth.chances.clip(max=0.95 * MIN_CHANCE)
            chances[np.ix_(self.rows[growth.pool.terms], indices)] = np.where(growth.barred, BARRED, unsure)
        chances[: BEYOND + 1] = 0
        for column, definition, members in zip(chances.T, membership.sets, membership.members, strict=True):
            column[list(map(self.row_of, [*definition.rejected, *definition.excluded]))] = BARRED
            column[list(map(self.row_of, members))] = [member.chance for member in members]
        return chances

    @cached_property
    def habits(self) -> Habits:
        return measure_habits(self.membership.model, self.rows, len(self.terms))

    @cached_property
    def is_hiding(self) -> np.ndarray:
        """Whether a row is a phrase that holds a member and means something else, as "New Mexico" does."""
        model = self.membership.model
        phrases = hiding_phrases(model, self.terms[self.is_member])
        return np.isin(self.terms, phrases[~np.isin(model.edges[phrases, 0], self._titles)])

    def spellings(self, member: Member) -> list[str]:
        """Return all the ways in which the corpus and the user write a member."""
        forms = self.membership.model.lexicon.forms(member.term) if member.term else [member.text]
        typed = self._as_typed.get(member.term)
        return [*forms, typed] if typed and key_of(typed) not in map(key_of, forms) else forms

    def vocabulary(self) -> Vocabulary:
        model, lexicon, terms = self.membership.model, self.membership.model.lexicon, self.terms
        usual = lexicon.texts.head(len(lexicon))
        texts = [*(usual[term] for term in terms[: self._first_unmined].tolist()), *self._unmined]
        is_function = ~lexicon.content[terms] & (terms > 0)
        is_noun = [bool(_IDEOGRAPHS.search(text)) for text in texts]
        entries = Entries(
            texts,
            weights=np.where(terms, model.uses[terms], 0) * np.where(self.is_member, MEMBER_WEIGHT, 1),
            is_name=np.where(
                terms, lexicon.names[terms] & ~np.isin(terms, self._titles), [text != text.lower() for text in texts]
            ),
            is_content=~is_function,
            is_joining=is_function & (self.habits.follows_article < MIN_AFTER_ARTICLE) & ~np.array(is_noun),
        )
        owners = self.rows[lexicon.spelling_terms]
        known = np.array(lexicon.spellings.head(len(owners)), object)[owners > BEYOND]
        members = [
            (form, self.row_of(each))
            for some in self.membership.members
            for each in some
            for form in self.spellings(each)
        ]
        more = [*members, *((text, row) for row, text in enumerate(self._unmined, self._first_unmined))]
        owners = np.array([*owners[owners > BEYOND], *(row for _, row in more)], np.int64)
        return Vocabulary.build(entries, [*known, *(form for form, _ in more)], owners, (form for form, _ in members))

    @property
    def is_member(self) -> np.ndarray:
        return np.asarray(self.chances.max(axis=1) >= MIN_CHANCE)

    @cached_property
    def _titles(self) -> np.ndarray:
        seeds = [terms_of([seed.example for seed in each.seeds]) for each in self.membership.sets]
        return np.concatenate([find_titles(self.membership.model, terms[terms > 0]) for terms in seeds])

    @cached_property
    def _named(self) -> list[Member | Example]:
        """The members, and all else that the user has named."""
        barred = [example for each in self.membership.sets for example in (*each.rejected, *each.excluded)]
        return [*(member for some in self.membership.members for member in some), *barred]

    @property
    def _first_unmined(self) -> int:
        return len(self.terms) - len(self._unmined)

    @cached_property
    def _unmined(self) -> dict[str, int]:
        return {text: at for at, text in enumerate(dict.fromkeys(each.text for each in self._named if not each.term))}

    @cached_property
    def _as_typed(self) -> dict[int, str]:
        return {
            each.example.term: each.typed for some in self.membership.sets for each in some.given if each.example.term
        }

    @cached_property
    def _kept(self) -> tuple[np.ndarray, np.ndarray]:
        model = self.membership.model
        named = np.array([each.term for each in self._named], np.int64)
        typed = [word for some in self.membership.sets for each in some.given for word in each.words]
        needed = np.setdiff1d([*named, *model.nesting.flatten(named)[1], *typed], [BOUNDARY]).astype(np.int64)
        by_use = 1 + np.argsort(-model.uses[1:], kind="stable")[: np.count_nonzero(model.uses[1:] >= MIN_SAVED_COUNT)]
        is_phrase = np.diff(model.nesting.offsets) > 0
        words, phrases = (
            np.union1d(by_use[is_kind[by_use]][:limit], needed[is_kind[needed]])
            for is_kind, limit in ((~is_phrase, WORDS), (is_phrase, PHRASES))
        )
        return words, phrases
