"""The note editor. Every keystroke is saved before it is drawn, so a dropped connection loses nothing."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import TextArea

from index.errors import Problem
from index.text.safe import safe_text
from tui.screens.dialogs import Dialog, box

KEYS = "saved as you type · enter or esc closes · ctrl+j new line"


class NoteDialog(Dialog):
    def __init__(
        self, title: str, note: str, save: Callable[[str], None], closed: Callable[[], None]
    ) -> None:
        super().__init__()
        self._save, self._on_close, self._saved = save, closed, note
        self._warned = False
        self._editor = TextArea(note, compact=True, highlight_cursor_line=False)
        self._editor.cursor_blink = False
        self._box = box(title, KEYS, self._editor)

    def compose(self) -> ComposeResult:
        yield self._box

    def on_mount(self) -> None:
        self.set_focus(self._editor)
        self._editor.move_cursor(self._editor.document.end)

    async def press(self, event: events.Key) -> None:
        if event.key in ("enter", "escape", "ctrl+s"):
            # Text that could not be saved is only given up on a second request.
            if self._store() or self._warned:
                self.close()
                self._on_close()
            self._warned = True
        elif event.key in ("ctrl+j", "shift+enter"):
            await self.paste("\n")
        elif event.character and event.is_printable:
            await self.paste(event.character)
        else:
            await self.run_binding(self._editor, event)
            self._store()

    async def paste(self, text: str) -> None:
        self._editor.replace(
            safe_text(text), *self._editor.selection, maintain_selection_offset=False
        )
        self._store()

    def _store(self) -> bool:
        try:
            if self._editor.text != self._saved:
                self._save(self._editor.text)
                self._saved = self._editor.text
        except Problem as problem:
            self._box.border_subtitle = Content.styled(f"NOT SAVED: {problem}", "bold not dim")
            return False
        if self._box.border_subtitle != KEYS:
            self._box.border_subtitle = Content(KEYS)
        return True
