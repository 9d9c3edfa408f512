"""A version's exact id, which depends on nothing but its own record.

A public id does not: works that share an abstract, or a title and no abstract, pass it between them
as they come and go. So all that is stored about a paper goes by exact ids. One changes when its
record is corrected, and the matcher then finds the paper again.
"""

from index.identity.evidence import comparable_title
from index.identity.links import title_essence
from index.model import Record
from index.model.ids import essence, paper_id, short_hash
from index.text.render.readable import render_line
from index.text.terms.addresses import names_of


def exact_id(record: Record, plain_id: str | None = None) -> str:
    """Giving the record's `plain_id` saves time."""
    plain_id = plain_id or paper_id(record)
    if record.abstract:
        return short_hash(f"{plain_id} {title_essence(record.title or '')}")
    authors = [render_line(author) for author in record.authors[:1]]
    venue = "" if record.is_venue_guessed else record.venue  # A file may be renamed.
    names = sorted({name.name for name in names_of(record) if name.is_exact})
    place = f"{venue} {record.year} {record.volume} {record.issue} {record.pages}"
    details = essence(f"{authors} {place} {names}")
    return short_hash(f"{plain_id} {comparable_title(record.title or '')} {details}")
