"""Schemas 1 and 2: what their cells may hold, and the facts that they become."""

import json
import sqlite3
from collections.abc import Iterator
from dataclasses import replace

from index.model import Paper
from index.model.ids import short_hash, with_key_of
from index.state import facts, notes
from index.state.facts import Fact, Relation, Topic
from index.state.storage import rows

EARLIER_NOTES = "earlier-notes"  # the times of the notes that this one was written on top of

_OLD_TABLES = ("old_marks", "old_projects", "papers", "aliases", "searches", "briefs")


def parse_mark(paper_id: object, name: object, value: object, changed: object) -> None:
    rows.parse_paper_id(paper_id)
    rows.parse_time(changed)
    if name == facts.NOTE:
        rows.parse_clean_text(rows.parse_json(value))
    elif name == EARLIER_NOTES:
        rows.parse_list(rows.parse_json(value), rows.parse_time)
    else:
        rows.parse_flag_or_decision(rows.parse_text(name), rows.parse_text(value))


def parse_paper(paper_id: object, value: object) -> Paper:
    members = rows.parse_json(value)
    rows.require(isinstance(members, dict))
    paper = rows.parse_copy({"text": "", **members})
    rows.require(paper.id == paper_id)
    return paper


def parse_alias(alias: object, owner: object) -> None:
    rows.require(rows.parse_paper_id(alias) != rows.parse_paper_id(owner))


def parse_search(name: object, value: object) -> None:
    rows.parse_name(name)
    rows.parse_clean_text(rows.parse_json(value))


def parse_project_search(project_key: object, name: object, value: object) -> None:
    rows.parse_name(project_key)
    parse_search(name, value)


def parse_project(key: object, name: object, removed: object) -> None:
    rows.parse_name(key)
    rows.parse_name(rows.parse_json(name))
    rows.parse_time(removed)


def parse_brief(project_key: object, texts: object, cited: object) -> None:
    rows.parse_name(project_key)
    rows.parse_list(rows.parse_json(texts), rows.parse_text)
    rows.parse_list(rows.parse_json(cited), rows.parse_paper_id)


def convert(connection: sqlite3.Connection) -> None:
    """From schema 2, which stored marks by public id, to facts about exact ids."""
    [(token, last_change)] = connection.execute("SELECT token, changed FROM revision")
    aliases = dict(connection.execute("SELECT id, target FROM aliases").fetchall())
    copies = _copies(connection, aliases)
    marked = {id for (id,) in connection.execute("SELECT paper FROM old_marks")}
    subjects = {
        # The token sets it apart from another machine's, where that id may be another paper's.
        id: copies[id].exact_id if id in copies else short_hash(token + id)
        for id in sorted({*marked, *copies, *aliases, *aliases.values()})
    }
    found = [
        *_marks(connection, subjects),
        *_ids(subjects, aliases, copies),
        *_projects(connection, last_change),
        *(
            Fact(Topic.COPIES, copy.exact_id, facts.COPY, copy.packed(), place)
            for place, copy in enumerate(copies.values(), 1)
        ),
    ]
    for table in _OLD_TABLES:  # First, so that their pages are used again.
        connection.execute(f"DROP TABLE {table}")
    for fact in found:
        connection.execute(f"REPLACE INTO {fact.topic} VALUES (?, ?, ?, ?)", fact.row)
    if copies:
        connection.execute("REPLACE INTO state VALUES (?, 'true')", (facts.IS_JUST_UPGRADED,))


def _copies(connection: sqlite3.Connection, aliases: dict[str, str]) -> dict[str, Paper]:
    """By public id, oldest first."""
    cells = connection.execute("SELECT id, value FROM papers ORDER BY rowid").fetchall()
    if not cells:  # As in every new file, which must not wait for the import below.
        return {}
    from index.identity.exact_ids import exact_id

    copies = {id: parse_paper(id, value) for id, value in cells}
    for id, copy in copies.items():
        first_marked = copies.get(aliases.get(id, id), copy)
        named = replace(copy, exact_ids=(exact_id(copy.as_record()),))
        copies[id] = with_key_of(first_marked, named)
    return copies


def _marks(connection: sqlite3.Connection, subjects: dict[str, str]) -> list[Fact]:
    """Where marks had been moved between two ids of one paper, those left behind are empty."""
    marks = connection.execute("SELECT paper, field, value, changed FROM old_marks").fetchall()
    earlier_notes = {id: json.loads(value) for id, name, value, _ in marks if name == EARLIER_NOTES}
    found: dict[tuple[str, str], Fact] = {}
    for id, name, cell, changed in marks:
        if name == EARLIER_NOTES:
            continue
        value = json.loads(cell)
        if name == facts.NOTE:
            value = notes.plain_note(value, changed, earlier_notes.get(id, ()))
        fact = Fact(Topic.MARKS, subjects[id], name, value, changed)
        other = found.get((fact.subject, name), fact)
        if name == facts.NOTE or bool(value) == bool(other.value):
            found[fact.subject, name] = facts.merged(other, fact, drop_repeats=True)
        else:
            found[fact.subject, name] = fact if value else other
    return list(found.values())


def _ids(
    subjects: dict[str, str], aliases: dict[str, str], copies: dict[str, Paper]
) -> Iterator[Fact]:
    linked = {*aliases, *aliases.values()}
    for id, subject in subjects.items():
        if id not in copies:
            yield Fact(Topic.IDS, subject, id, Relation.UNPLACED)
        elif id in linked:
            yield Fact(Topic.IDS, subject, id, Relation.FORMER)
    for alias, owner in aliases.items():
        if subjects[alias] != subjects[owner]:
            yield facts.same(subjects[alias], subjects[owner])


def _projects(connection: sqlite3.Connection, last_change: int) -> Iterator[Fact]:
    """A key was the name that a project began with, so a name that differs is the later."""
    for key, cell, removed in connection.execute("SELECT key, name, removed FROM old_projects"):
        name = json.loads(cell)
        yield Fact(Topic.PROJECTS, key, facts.NAME, [name, name], last_change if name != key else 0)
        if removed:
            yield Fact(Topic.PROJECTS, key, facts.REMOVED, True, removed)
    for key, name, query in connection.execute("SELECT project, name, value FROM searches"):
        yield Fact(Topic.PROJECTS, key, facts.SEARCH_PREFIX + name, json.loads(query), last_change)
    for key, texts, cited in connection.execute("SELECT project, texts, cited FROM briefs"):
        brief = [json.loads(texts), json.loads(cited)]
        yield Fact(Topic.PROJECTS, key, facts.BRIEF, brief, last_change)
