"""Some papers as a map needs them: with their vectors, and a sample read for its phrases.

The sample is as large as there is time for. All counts are made on all the papers.
"""

from functools import cached_property

import numpy as np

from index.indexing.contents.papers import Papers
from index.indexing.contents.schema import HAS, TEXT
from index.map.clusters import centred, spread_rows
from index.map.mentions import Mentions
from index.map.page import NO_DOCS
from index.map.phrases import Sampled
from index.map.space import Space
from index.store.arrayfile import Array
from index.store.hits import Hits, union
from index.store.phrases import phrase_postings
from index.text.terms.analysis import stems_of

USUAL_SIZE = 1100  # papers
LARGEST_SIZE = 3000
SHARE_OF_LONG_LIST = 0.06
UNTITLED_SIZE = 500  # An abstract takes ten times as long to read for phrases as a title.
ACCIDENT = 1e-9  # So small, because hundreds of words are tried on groups of papers that are alike.
FEW_USERS = 20  # So few papers make no word common, however small the library.


class Reading:
    def __init__(
        self, papers: Papers, docs: Array, earlier: Array = NO_DOCS, space: Space | None = None
    ) -> None:
        """A list's space is also for the `earlier` papers that it is compared with."""
        self.papers = papers
        self.docs = docs
        self.has_titles = bool(papers.snapshot.with_any(HAS, ["title"]).take(docs).mean() > 0.5)
        size = int(np.clip(SHARE_OF_LONG_LIST * len(docs), USUAL_SIZE, LARGEST_SIZE))
        # (sampled,): each one's place in `docs`
        self.sample_rows = spread_rows(len(docs), size if self.has_titles else UNTITLED_SIZE)
        self.sample = [_sampled(papers, doc) for doc in docs[self.sample_rows].tolist()]
        self.mentions = Mentions(self.sample)
        with_earlier = np.concatenate([docs, earlier])
        self.space = space or Space(papers, with_earlier, self.sample, self.mentions.phrases)

    def of_part(self, docs: Array) -> "Reading":
        """With a sample of its own, in the same space."""
        return Reading(self.papers, docs, space=self.space)

    @cached_property
    def vectors(self) -> Array:
        """(docs, dimensions): what sets each apart from the others."""
        return centred(self.space.vectors(self.docs))

    @cached_property
    def merits(self) -> Array:
        """(phrases,): how well each would do as a name, whatever it names."""
        return self.mentions.merits * self.space.topicality(self.mentions.phrases)

    @cached_property
    def fewest_users(self) -> Array:
        """(phrases,): how many sampled papers must share each, for that to be no accident.

        Any five papers may have `heads` in common, but hardly three `Medusa`, or a longer phrase.
        """
        snapshot = self.papers.snapshot
        stems = map(stems_of, self.mentions.phrases)
        users = [snapshot.frequency(TEXT, own[0]) if len(own) == 1 else 0 for own in stems]
        chances = np.clip((np.array(users) - FEW_USERS) / snapshot.size, ACCIDENT, 0.5)
        fewest: Array = np.log(ACCIDENT) / np.log(chances) * len(self.sample) / len(self.docs)
        return fewest

    def postings(self, field: str, row: int) -> Hits:
        """Of a phrase in the whole library, in any of its spellings."""
        spellings = {tuple(stems_of(text)) for text in self.mentions.spellings[row]} - {()}
        return union(phrase_postings(self.papers.snapshot, field, stems) for stems in spellings)


def _sampled(papers: Papers, doc: int) -> Sampled:
    """A whole `Paper` takes longer to make, and would push the listed ones out of their cache."""
    values = papers.unpacked(doc)
    title = values.get("title") or ""
    heading = title.lower() if title.isupper() else title or values["headline"]
    labels = " ; ".join([heading, *values.get("keywords", ())])
    return Sampled(title, labels, values["text"], values.get("authors", []))
