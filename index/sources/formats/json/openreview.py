"""OpenReview's notes, which keep a paper's fields a level or two down."""

from collections.abc import Iterator

from index.sources.formats.json.values import JsonObject


def unwrapped(note: JsonObject) -> JsonObject:
    """With the fields under `content` brought to the top. Any other object stays as it is."""
    content = note.get("content")
    if not isinstance(content, dict):
        return note
    fields = _from_replies(note) | note
    for name, value in content.items():
        # Version 2 wraps each field once more.
        is_wrapped = isinstance(value, dict) and "value" in value
        fields[name] = value["value"] if is_wrapped else value
    return fields


def is_reply(fields: JsonObject) -> bool:
    """Whether the note is a review or a comment."""
    return "forum" in fields and bool(fields.get("replyto"))


def _from_replies(note: JsonObject) -> JsonObject:
    """The reviewers' marks and, in version 1, whether the submission was accepted."""
    found: JsonObject = {}
    for reply in _replies(note):
        content = _member(reply, "content")
        if decision := _member(content, "decision"):
            found.setdefault("decision", decision)
        if rating := _member(content, "rating"):
            found.setdefault("ratings", []).append(rating)
    return found


def _replies(note: JsonObject) -> Iterator[object]:
    details = note.get("details")
    threads = (_member(details, "directReplies"), _member(details, "replies"), note.get("notes"))
    for thread in threads:
        if isinstance(thread, list) and thread:
            yield from thread
            return  # The next holds the same replies again.


def _member(value: object, key: str) -> object:
    return value.get(key) if isinstance(value, dict) else None
