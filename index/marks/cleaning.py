"""Tags and notes as they are stored, from what was typed."""

import re
import unicodedata

from index.errors import Problem
from index.text.safe import safe_line, safe_text

# Each of these would end the word in a `tag:` query or in a list of tags.
_TAG_BREAK = re.compile(r'[\s,"()]+')


def clean_tag(text: str) -> str:
    """One word in lower case: `#To Read` is `to-read`."""
    typed = safe_line(text)
    lowered = unicodedata.normalize("NFC", typed.lower())
    words = [word.lstrip("#") for word in _TAG_BREAK.split(lowered)]
    tag = "-".join(word for word in words if word)
    if not tag:
        raise Problem(f"'{typed}' cannot be a tag: a tag is a word, such as to-read")
    return tag


def clean_note(text: str) -> str:
    """The note as typed, less what a terminal would obey. A blank one is no note."""
    note = safe_text(text)
    return note if note.strip() else ""
