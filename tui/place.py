"""Where the reader was left, kept with the marks so that it opens there again."""

from typing import Any

from index.search.request import SORTS, Request


def saved_form(request: Request, paper_id: str) -> dict[str, Any]:
    form = {"query": request.query, "scope": request.scope, "sort": request.sort}
    return form | {"toggled": sorted(request.toggled), "paper": paper_id}


def restored(form: Any) -> tuple[Request, str]:
    try:
        sort = form["sort"] if form["sort"] in SORTS else None
        return Request(str(form["query"]), str(form["scope"]), sort, None, frozenset(form["toggled"])), str(
            form["paper"]
        )
    except (TypeError, KeyError):
        return Request(), ""
