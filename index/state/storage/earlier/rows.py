"""What the cells of schemas 1 and 2 may hold."""

from index.model import Paper
from index.state.facts import NOTE
from index.state.storage.rows import (
    parse_clean_text,
    parse_copy,
    parse_flag_or_decision,
    parse_json,
    parse_list,
    parse_name,
    parse_paper_id,
    parse_text,
    parse_time,
    require,
)

EARLIER_NOTES = "earlier-notes"  # the times of the notes that this one was written on top of


def parse_mark(paper_id: object, name: object, value: object, changed: object) -> None:
    parse_paper_id(paper_id)
    parse_time(changed)
    if name == NOTE:
        parse_clean_text(parse_json(value))
    elif name == EARLIER_NOTES:
        parse_list(parse_json(value), parse_time)
    else:
        parse_flag_or_decision(parse_text(name), parse_text(value))


def parse_paper(paper_id: object, value: object) -> Paper:
    members = parse_json(value)
    require(isinstance(members, dict))
    paper = parse_copy({"text": "", **members})
    require(paper.id == paper_id)
    return paper


def parse_alias(alias: object, owner: object) -> None:
    require(parse_paper_id(alias) != parse_paper_id(owner))


def parse_search(name: object, value: object) -> None:
    parse_name(name)
    parse_clean_text(parse_json(value))


def parse_project_search(project_key: object, name: object, value: object) -> None:
    parse_name(project_key)
    parse_search(name, value)


def parse_project(key: object, name: object, removed: object) -> None:
    parse_name(key)
    parse_name(parse_json(name))
    parse_time(removed)


def parse_brief(project_key: object, texts: object, cited: object) -> None:
    parse_name(project_key)
    parse_list(parse_json(texts), parse_text)
    parse_list(parse_json(cited), parse_paper_id)
