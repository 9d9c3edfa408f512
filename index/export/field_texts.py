"""A row of the table of fields as text, whatever its kind."""

from index.model import ET_AL, FIELDS, Paper, is_known


def texts_of(paper: Paper, name: str) -> list[str]:
    """The items of a list, the one value of another field, or nothing where it is unknown."""
    value = getattr(paper, name)
    if not is_known(value):
        return []
    if FIELDS[name].kind.is_list:
        return [*value, ET_AL] if name == "authors" and paper.has_more_authors else list(value)
    return [str(value)]
