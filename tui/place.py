"""Where the reader was left, kept with the marks so that it opens there again."""

from typing import Any

from index.model import SORTS, Request

Place = tuple[Request, str]  # and the id of the selected paper


def saved_form(request: Request, paper_id: str) -> dict[str, Any]:
    form = {"query": request.query, "scope": request.scope, "sort": request.sort}
    return form | {"toggled": sorted(request.toggled), "paper": paper_id}


def restored(form: Any) -> Place:
    try:
        sort = form["sort"] if form["sort"] in SORTS else None
        request = Request(
            str(form["query"]), str(form["scope"]), sort, None, frozenset(form["toggled"])
        )
        return request, str(form["paper"])
    except (TypeError, KeyError):
        return Request(), ""
