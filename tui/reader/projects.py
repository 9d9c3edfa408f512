"""The reader's projects: switching between them, and starting, renaming or removing one."""

from collections.abc import Callable
from functools import partial

from index.model import DEFAULT_PROJECT, FOR_YOU, Brief, Place, Request
from tui.context import Context
from tui.dialogs.files import completed_path, files_named
from tui.dialogs.palette import Palette
from tui.dialogs.prompt import Question, ask
from tui.reader.navigator import Navigator
from tui.reader.place_keeper import PlaceKeeper
from tui.widgets.menu import MenuItem

_ABOUT = (
    "Optional: a sentence, or files such as draft.tex refs.bib. "
    "Its For you row then starts with the closest papers."
)


class ProjectChooser:
    def __init__(self, context: Context, navigator: Navigator, place_keeper: PlaceKeeper) -> None:
        self._context = context
        self._projects = context.library.projects
        self._navigator = navigator
        self._place_keeper = place_keeper

    def choose(self) -> None:
        current = self._projects.current
        items: list[MenuItem] = []
        deeds: dict[str, Callable[[], None]] = {}

        def offer(label: str, deed: Callable[[], None], detail: str = "") -> None:
            value = f"{len(items)}\n"  # No name that is typed can be mistaken for it.
            items.append(MenuItem(label, value, detail=detail))
            deeds[value] = deed

        counts = self._projects.counts()
        for project in sorted(counts, key=lambda project: project == current):
            detail = "in use · " * (project == current) + f"{counts[project]['keep']:,} kept "
            offer(project.name, partial(self._switch, project.name), detail)
        offer("Start a project…", self._ask_for_name)
        offer(f"Rename {current.name}…", self._ask_for_new_name)
        if not current.is_default:
            offer(f"Remove {current.name}", self._remove)
        for name in dict.fromkeys(project.name for project in self._projects.removed()):
            offer(f"Restore {name}", partial(self._restore, name))

        async def chosen(value: str) -> None:
            deeds.get(value, partial(self._start, value))()

        hint = "choose one, or type a new project's name"
        self._context.window.open(_ProjectPalette(self._context, "Projects", items, chosen, hint))

    def follow(self) -> None:
        """After the project has changed: go to where it was left."""
        memory = self._context.library.memory
        memory.remember_project()
        self._navigator.start_over(memory.place())

    def _leave(self) -> None:
        self._place_keeper.save()
        self._context.library.memory.finish_saving()

    def _switch(self, name: str) -> None:
        self._leave()
        self._projects.enter(name)
        self.follow()

    def _ask_for_name(self) -> None:
        explanation = "It has its own decisions and saved searches. Notes and tags are shared."
        ask(self._context, Question("A name for the project", explanation), self._start)

    def _start(self, name: str) -> None:
        if self._projects.named(name):
            self._switch(name)
            return

        def described(typed: str) -> None:
            if paths := files_named(typed) if typed else []:
                self._context.window.say("Reading…")
                read = partial(self._context.library.read_brief, paths)
                self._context.background.run(read, partial(self._begin, name))
            else:
                self._begin(name, Brief((typed,) if typed else ()))

        question = Question(f"What is {name} about?", _ABOUT, complete=completed_path)
        ask(self._context, question, described)

    def _begin(self, name: str, brief: Brief) -> None:
        """With nothing to go by, it stays on the list that is shown."""
        self._leave()
        self._projects.enter(name)
        self._context.library.memory.remember_project()
        place = self._navigator.home_place
        if brief.texts:
            self._projects.start_from(brief)
            place = Place(Request(scope=FOR_YOU))
        self._navigator.start_over(place)
        origin = f" from {brief.name}" if brief.name else ""
        self._context.window.say(f"Started {self._projects.current.name}{origin}")

    def _ask_for_new_name(self) -> None:
        old = self._projects.current

        def rename(new: str) -> None:
            self._projects.rename(old.name, new)
            self._context.library.memory.remember_project()
            self._navigator.recount()

        explanation = f"An empty {DEFAULT_PROJECT} takes its place." if old.is_default else ""
        question = Question(f"Rename {old.name}", explanation, old.name, is_suggestion=True)
        ask(self._context, question, rename)

    def _remove(self) -> None:
        name = self._projects.current.name
        self._leave()
        self._projects.remove(name)
        self.follow()
        undo = self._context.keymap.label("undo")
        self._context.window.say(f"Removed {name}; {undo} brings it back. Notes and tags stay")

    def _restore(self, name: str) -> None:
        self._switch(self._projects.restore(name).name)


class _ProjectPalette(Palette):
    """A name that no project has starts one."""

    def matching(self, typed: str) -> list[MenuItem]:
        found = super().matching(typed)
        exact = [item for item in found if item.label.casefold() == typed.casefold()]
        if exact or not typed:
            return exact or found
        projects = [item for item in found if item.detail]
        deeds = [item for item in found if not item.detail]
        return [*projects, MenuItem(f"Start the project {typed}", typed), *deeds]
