"""The reader's projects: switching between them, and starting, renaming or removing one."""

from functools import partial

from index.model import DEFAULT_PROJECT, FOR_YOU, Brief, Place, Request
from tui.context import Context
from tui.dialogs.dialog import Prompt
from tui.dialogs.files import completed_path, files_named
from tui.dialogs.menus import MenuItem, Palette
from tui.reader.navigator import Navigator

_ABOUT = (
    "Optional: a sentence, or files such as draft.tex refs.bib. "
    "Its For you row then starts with the closest papers."
)


class ProjectChooser:
    def __init__(self, context: Context, navigator: Navigator) -> None:
        self._context = context
        self._projects = context.library.projects
        self._memory = context.library.memory
        self._navigator = navigator

    def choose(self) -> None:
        current = self._projects.current
        items = []
        counts = self._projects.counts()
        for project in sorted(counts, key=lambda project: project == current):
            detail = "in use · " * (project == current) + f"{counts[project]['keep']:,} kept "
            items.append(MenuItem(project.name, partial(self._switch, project.name), detail=detail))
        items.append(MenuItem("Start a project…", self._ask_for_name))
        items.append(MenuItem(f"Rename {current.name}…", self._ask_for_new_name))
        if not current.is_default:
            items.append(MenuItem(f"Remove {current.name}", self._remove))
        for name in dict.fromkeys(project.name for project in self._projects.removed()):
            items.append(MenuItem(f"Restore {name}", partial(self._restore, name)))
        hint = "choose one, or type a new project's name"
        Palette(self._context, "Projects", items, hint, self._offer).open()

    def _offer(self, typed: str, found: list[MenuItem]) -> list[MenuItem]:
        """A name that no project has starts one."""
        if exact := [item for item in found if item.label.casefold() == typed.casefold()]:
            return exact
        projects = [item for item in found if item.detail]
        others = [item for item in found if not item.detail]
        start = MenuItem(f"Start the project {typed}", partial(self._start, typed))
        return [*projects, start, *others]

    def follow(self) -> None:
        """After the project has changed: go to where it was left."""
        self._memory.remember_project()
        self._navigator.start_over(self._memory.place())

    def _leave(self) -> None:
        self._navigator.save_place()
        self._memory.finish_saving()

    def _switch(self, name: str) -> None:
        self._leave()
        self._projects.enter(name)
        self.follow()

    def _ask_for_name(self) -> None:
        explanation = "It has its own decisions and saved searches. Notes and tags are shared."
        Prompt(self._context, "A name for the project", explanation, self._start).open()

    def _start(self, name: str) -> None:
        if self._projects.named(name):
            self._switch(name)
            return

        def described(typed: str) -> None:
            if paths := files_named(typed):
                self._context.say("Reading…")
                read = partial(self._context.library.read_brief, paths)
                self._context.background.run(read, partial(self._begin, name))
            else:
                self._begin(name, Brief((typed,) if typed else ()))

        title = f"What is {name} about?"
        Prompt(self._context, title, _ABOUT, described, complete=completed_path).open()

    def _begin(self, name: str, brief: Brief) -> None:
        """With nothing to go by, it stays on the list that is shown."""
        self._leave()
        self._projects.enter(name)
        self._memory.remember_project()
        place = self._navigator.home_place
        if brief.texts:
            self._projects.start_from(brief)
            place = Place(Request(scope=FOR_YOU))
        self._navigator.start_over(place)
        origin = f" from {brief.name}" if brief.name else ""
        self._context.say(f"Started {self._projects.current.name}{origin}")

    def _ask_for_new_name(self) -> None:
        old = self._projects.current

        def rename(new: str) -> None:
            self._projects.rename(old.name, new)
            self._memory.remember_project()
            self._navigator.recount()

        explanation = f"An empty {DEFAULT_PROJECT} takes its place." if old.is_default else ""
        Prompt(self._context, f"Rename {old.name}", explanation, rename, suggestion=old.name).open()

    def _remove(self) -> None:
        name = self._projects.current.name
        self._leave()
        self._projects.remove(name)
        self.follow()
        undo = self._context.keymap.label("undo")
        self._context.say(f"Removed {name}; {undo} brings it back. Notes and tags stay")

    def _restore(self, name: str) -> None:
        self._switch(self._projects.restore(name).name)
