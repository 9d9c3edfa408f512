"""The reader's fetch: the usual requests to choose from, or any other typed out."""

from datetime import date

from index.errors import Problem
from tui.config import load_config
from tui.context import Context
from tui.dialogs.palette import Palette
from tui.widgets.menu import MenuItem


def choose_fetch(context: Context, missing_arxiv_id: str | None) -> None:
    async def fetch(request: str) -> None:
        if context.background.watcher:
            # Read again, so that a mirror can be mended without leaving the reader.
            mirrors = load_config(context.library.home.config).mirrors
            context.background.watcher.fetch(request, mirrors)

    if context.library.only:
        raise Problem("This run reads only what --from named; start paperpane without it to fetch")
    year = date.today().year
    choices = {
        f"iclr {year}": "One conference",
        f"neurips {year - 3}..{year}": "Some years of a conference",
        "arxiv cs.LG cs.CL": "Today's papers on arXiv",
    }
    the_field = {"all": "The whole field: 250,000 papers, 1.2 GB on disk"}
    is_sample = context.background.watcher and context.background.watcher.is_sample
    choices = the_field | choices if is_sample else choices | the_field
    if missing_arxiv_id:
        choices = {missing_arxiv_id: "This paper, from arXiv"} | choices
    if not is_sample:
        choices[""] = "Refresh what was fetched before"
    items = [MenuItem(label, request, detail=f"{request} ") for request, label in choices.items()]
    context.window.open(
        _FetchPalette(
            context, "Fetch", items, fetch, "choose one, or type your own or a web address"
        )
    )


class _FetchPalette(Palette):
    """What is typed is itself the request."""

    def matching(self, typed: str) -> list[MenuItem]:
        return [MenuItem(f"Fetch {typed}", typed)] if typed else super().matching(typed)
