"""The note editor. Every keystroke is handed over for saving before it is drawn.

The library saves on a thread of its own, so a slow disk never holds up the typing, and the reader
does not end before the latest text is saved, even when the connection drops.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future

from textual import events
from textual.content import Content
from textual.widgets import Static, TextArea

from index.errors import Problem
from index.library import NoteDraft
from index.text.safe import safe_text
from tui.background import way_back
from tui.context import Context
from tui.dialogs.dialog import Dialog
from tui.widgets.text_field import run_editing_key

KEYS = "saved as you type · enter or esc closes · ctrl+j new line"
KEYS_AFTER_FAILURE = "enter tries again · twice gives the note up"


class NoteDialog(Dialog):
    def __init__(
        self, context: Context, title: str, draft: NoteDraft, on_close: Callable[[], None]
    ) -> None:
        self._draft = draft
        self._on_close = on_close
        self._handed_over = draft.text
        self._latest_save: Future[None] | None = None
        self._was_kept_open = False
        self._editor = TextArea(draft.text, compact=True, highlight_cursor_line=False)
        self._editor.cursor_blink = False
        self._failure = Static(classes="failure")
        self._failure.display = False
        super().__init__(context, title, KEYS, self._editor, self._failure)

    def on_mount(self) -> None:
        self.set_focus(self._editor)
        self._editor.move_cursor(self._editor.document.end)

    async def press(self, event: events.Key) -> None:
        if event.key in ("enter", "escape", "ctrl+s"):
            await self._finish()
        elif event.key in ("ctrl+j", "shift+enter"):
            self.paste("\n")
        elif event.character and event.is_printable:
            self.paste(event.character)
        else:
            await run_editing_key(self._editor, event)
            self._save_if_changed()

    def paste(self, text: str) -> None:
        start, end = self._editor.selection
        self._editor.replace(safe_text(text), start, end, maintain_selection_offset=False)
        self._save_if_changed()

    async def _finish(self) -> None:
        """Text that cannot be saved is given up only on a second request."""
        if not await self._is_saved():
            self._save()  # The cause may have been mended since.
            if not await self._is_saved() and not self._was_kept_open:
                self._was_kept_open = True
                return
        self._draft.close()
        self.close()
        self._on_close()

    async def _is_saved(self) -> bool:
        try:
            if self._latest_save:
                await asyncio.wrap_future(self._latest_save)
        except Problem:
            return False
        return True

    def _save_if_changed(self) -> None:
        if self._editor.text != self._handed_over:
            self._save()

    def _save(self) -> None:
        call_on_loop = way_back()
        self._handed_over = self._editor.text
        self._latest_save = save = self._draft.save(self._handed_over)
        save.add_done_callback(lambda _: call_on_loop(lambda: self._show_outcome(save)))

    def _show_outcome(self, save: Future[None]) -> None:
        if save.cancelled() or not self.is_attached:
            return
        error = save.exception()
        if error or self._failure.display:
            self._failure.update(Content(f"NOT SAVED: {error}"))
            self._failure.display = error is not None
            self.frame.border_subtitle = Content(KEYS_AFTER_FAILURE if error else KEYS)
