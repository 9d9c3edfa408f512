"""Tags, notes and projects' names as they are stored, from what was typed."""

import re
import unicodedata

from index.errors import Problem
from index.text.safe import safe_line, safe_text

LONGEST_PROJECT_NAME = 80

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


def clean_project_name(text: str) -> str:
    name = unicodedata.normalize("NFC", safe_line(text))
    if not name:
        raise Problem("a project needs a name, such as kv-cache")
    if len(name) > LONGEST_PROJECT_NAME:
        raise Problem(f"a project's name has at most {LONGEST_PROJECT_NAME} characters")
    return name
