"""What can be done to the paper in front of the user, the same in the reader and in triage."""

from collections.abc import Callable
from functools import partial
from typing import Any

from index.errors import Problem
from index.marks.cleaning import clean_tag
from index.model import Decision, Paper
from index.text.safe import safe_text
from tui.labels import DECISION_NAMES
from tui.screens.keyed import KeyedScreen
from tui.undo import Step
from tui.widgets.canvas import clipped
from tui.widgets.paper_pane import PaperPane, links_of
from tui.widgets.status_line import Hint, StatusLine


class PaperScreen(KeyedScreen):
    """Dialogs are imported where they are opened: the first frame needs none of them."""

    def __init__(self) -> None:
        super().__init__()
        self.abstract = PaperPane()
        self.status = StatusLine()
        self.raw = False

    @property
    def paper(self) -> Paper | None:
        raise NotImplementedError

    def marks_changed(self) -> None:
        raise NotImplementedError

    def show_paper(self) -> None:
        raise NotImplementedError

    def undone(self, step: Step) -> None:
        raise NotImplementedError

    def current(self) -> Paper:
        if self.paper is None:
            raise Problem("No paper is selected")
        return self.paper

    def hints(self, *pairs: tuple[str, str]) -> list[Hint]:
        return [(self.reader.keymap.label(action), what) for action, what in pairs]

    def say(self, message: str) -> None:
        self.status.say(message)

    def decide(self, decision: Decision | None) -> None:
        paper, marks = self.current(), self.reader.marks
        before = marks.get(paper.id).decision
        marks.decide([paper], decision)
        self.reader.undo.append(
            Step(paper, DECISION_NAMES[decision].lower(), partial(marks.decide, [paper], before))
        )
        self.marks_changed()

    def do_keep(self) -> None:
        self.decide("keep")

    def do_maybe(self) -> None:
        self.decide("maybe")

    def do_skip(self) -> None:
        self.decide("skip")

    def do_undo(self) -> None:
        if not self.reader.undo:
            raise Problem("Nothing to undo")
        step = self.reader.undo[-1]
        step.revert()
        self.reader.undo.pop()
        self.undone(step)
        self.say(clipped(f"Undone ({step.what}): {step.paper.headline}", self.size.width - 2))

    def do_raw(self) -> None:
        self.raw = not self.raw
        self.show_paper()

    def do_note(self) -> Any:
        from tui.screens.note import NoteDialog

        paper, marks = self.current(), self.reader.marks
        before = marks.get(paper.id).note

        def closed() -> None:
            if marks.get(paper.id).note != before:
                self.reader.undo.append(Step(paper, "note", partial(marks.set_note, paper, before)))
            self.marks_changed()

        title = f"Note on {paper.name or paper.headline}"
        return self.app.push_screen(
            NoteDialog(title, before, partial(marks.set_note, paper), closed)
        )

    def do_tag(self) -> Any:
        paper, marks = self.current(), self.reader.marks
        before = set(marks.get(paper.id).tags)

        def change(added: set[str], removed: set[str]) -> None:
            marks.add_tags(paper, added)
            marks.remove_tags(paper, removed)

        def apply(typed: str) -> None:
            tags = {clean_tag(word) for word in typed.replace(",", " ").split()}
            if tags != before:
                change(tags - before, before - tags)
                self.reader.undo.append(
                    Step(paper, "tags", partial(change, before - tags, tags - before))
                )
                self.marks_changed()

        known = sorted({tag for own in marks.all().values() for tag in own.tags})[:20]
        explanation = "One word each, with spaces between." + f" In use: {' '.join(known)}" * bool(
            known
        )
        return self.ask("Tags", explanation, "".join(f"{tag} " for tag in sorted(before)), apply)

    def ask(
        self,
        title: str,
        explanation: str,
        value: str,
        then: Callable[[str], Any],
        *,
        selected: bool = False,
    ) -> Any:
        from tui.screens.dialogs import Prompt

        return self.app.push_screen(Prompt(title, explanation, value, then, selected=selected))

    def do_copy(self) -> None:
        from tui.sharing import copy

        paper = self.current()
        copy(self, (safe_text(paper.raw) if self.raw else paper.text) or paper.headline)

    def do_copy_as(self) -> Any:
        from tui.sharing import copy_as

        return copy_as(self, self.current())

    def do_link(self) -> Any:
        from tui.sharing import choose_link, follow

        return choose_link(self, "Open", links_of(self.current()), partial(follow, self))

    def do_help(self) -> Any:
        from tui.screens.pages import help_page

        return self.app.push_screen(help_page(self.reader.keymap))

    def do_palette(self) -> Any:
        from tui.screens.palette import command_palette

        return self.app.push_screen(command_palette(self))

    def do_theme(self) -> Any:
        from tui.screens.palette import theme_palette

        return self.app.push_screen(theme_palette(self.reader))
