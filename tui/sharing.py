"""How papers leave the reader: the clipboard, the browser, or a file."""

import asyncio
import os
import threading
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from index.errors import IndexDamaged, Problem
from index.export.file import write_file
from index.export.formats import export
from index.home import absolute
from index.model import EXPORT_FORMATS as FORMATS
from index.model import Paper
from index.text.safe import safe_text
from tui.labels import counted, short_path
from tui.screens.dialogs import Choice, Then
from tui.screens.paper_screen import PaperScreen
from tui.system import clipboard
from tui.system.browser import open_link
from tui.widgets.menu import Item
from tui.widgets.paper_pane import links_of

if TYPE_CHECKING:
    from index.search.results import Results

T = TypeVar("T")

Chunks = Callable[[], Iterable[str]]

_FORMAT_KEYS = {"markdown": "m", "bibtex": "b", "ris": "r", "csv": "c", "jsonl": "l", "text": "t"}


def _in_background(screen: PaperScreen, work: Callable[[], T], then: Callable[[T], Any]) -> None:
    """On a thread of its own: a copy or an export may take seconds, and must be neither dropped nor waited for."""
    app = screen.reader

    def run() -> None:
        try:
            outcome: Callable[[], Any] = partial(then, work())
        except (Problem, IndexDamaged) as error:
            outcome = partial(app.session.handle, error)
        app.call_later(outcome)

    threading.Thread(target=run).start()


def copy(screen: PaperScreen, text: str, preface: str = "") -> None:
    app, loop = screen.reader, asyncio.get_running_loop()

    def send(sequence: str) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(app.write_to_terminal, sequence)

    def copied(outcome: clipboard.Outcome) -> Any:
        if outcome.status == "too_long":
            return _ask_for_file(
                screen,
                f"{outcome.message.rstrip('.')}. Save it as a file instead:",
                "papers.txt",
                "the text",
                lambda: [text],
            )
        return app.say(preface + outcome.message)

    _in_background(screen, partial(clipboard.copy, text, send, app.config.clipboard), copied)


def copy_as(screen: PaperScreen, paper: Paper) -> Any:
    def chosen(form: str) -> Any:
        if form == "link":
            return choose_link(screen, "Copy", links_of(paper), partial(copy, screen))
        if form in FORMATS:
            return copy(
                screen, "".join(export(screen.reader.session.library.entries([paper], form), form))
            )
        return copy(screen, safe_text(paper.raw) if form == "raw" else paper.id)

    items = [
        Item("Raw source", "raw", "r"),
        Item("Markdown, with your note and tags", "markdown", "m"),
        Item("BibTeX", "bibtex", "b"),
        *[Item("Link", "link", "l")] * bool(links_of(paper)),
        Item("Plain text, with its title", "text", "t"),
        Item(f"Id, for the commands: {paper.id}", "id", "i"),
    ]
    return screen.app.push_screen(Choice("Copy as", items, chosen))


def choose_link(screen: PaperScreen, verb: str, links: list[str], then: Then) -> Any:
    if not links:
        raise Problem("This paper has no link")
    if len(links) == 1:
        return then(links[0])
    items = [
        Item(link, link, str(number) if number < 10 else "") for number, link in enumerate(links, 1)
    ]
    return screen.app.push_screen(Choice(f"{verb} which link?", items, then))


def follow(screen: PaperScreen, link: str) -> None:
    def tried(opened: bool) -> None:
        if opened:
            screen.reader.say(f"Opened {link}")
        else:
            copy(screen, link, "No browser here. Link: ")

    _in_background(screen, partial(open_link, link), tried)


def export_papers(screen: PaperScreen, listed: "Results") -> Any:
    """Asks which papers, in what format, and where to."""
    library, paper = screen.reader.session.library, screen.paper
    kept = library.search("is:kept")
    sets: dict[str, tuple[Item, Callable[[], Iterable[Paper]], int]] = {
        "kept": (Item(f"The kept papers ({len(kept):,})", "kept", "s"), kept.top, len(kept)),
        "papers": (
            Item(f"All that are listed ({len(listed):,})", "papers", "a"),
            listed.top,
            len(listed),
        ),
        "paper": (
            Item("This paper", "paper", "p"),
            lambda: filter(None, [paper]),
            int(paper is not None),
        ),
    }

    def choose_format(name: str) -> Any:
        items = [
            Item(row.label, format, _FORMAT_KEYS.get(format, "")) for format, row in FORMATS.items()
        ]
        return screen.app.push_screen(Choice("Export as", items, partial(choose_file, name)))

    def choose_file(name: str, format: str) -> Any:
        _, papers, count = sets[name]

        def chunks() -> Iterable[str]:
            return export(library.entries(papers(), format), format)

        explanation = "The file to write; with no name, they are copied instead."
        return _ask_for_file(
            screen, explanation, name + FORMATS[format].suffixes[0], counted(count), chunks
        )

    if not (items := [item for item, _, count in sets.values() if count]):
        raise Problem("Nothing to export: no paper is listed or kept")
    return screen.app.push_screen(Choice("Export", items, choose_format))


def _ask_for_file(
    screen: PaperScreen, explanation: str, name: str, what: str, chunks: Chunks
) -> Any:
    app = screen.reader

    def save(path: Path, overwrite: bool = False) -> Any:
        if not overwrite and os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on a name that is too long.
            items = [
                Item("No, choose another name", "no", "n"),
                Item("Yes, overwrite it", "yes", "y"),
            ]
            return app.push_screen(
                Choice(f"{path.name} exists. Overwrite it?", items, partial(confirmed, path))
            )
        app.say(f"Writing {what}…")
        work = partial(write_file, path, chunks(), overwrite=overwrite)
        return _in_background(
            screen, work, lambda _: app.say(f"Wrote {what} to {short_path(path)}")
        )

    def confirmed(path: Path, answer: str) -> Any:
        return (
            save(path, True)
            if answer == "yes"
            else _ask_for_file(screen, explanation, path.name, what, chunks)
        )

    def named(typed: str) -> Any:
        if typed:
            return save(absolute(typed))
        return _in_background(screen, lambda: "".join(chunks()), partial(copy, screen))

    return screen.ask(
        f"Save {what} in {short_path(absolute('.'))}", explanation, name, named, selected=True
    )
