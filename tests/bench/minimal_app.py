"""The peer for start-up: the least that a three-pane Textual app can be."""

from textual.app import App
from textual.containers import Horizontal
from textual.widgets import Input, OptionList, Static


class Minimal(App):
    CSS = "Horizontal > * { width: 1fr; height: 1fr; border: round $primary; }"

    def compose(self):
        yield Input()
        yield Horizontal(OptionList("Venues"), OptionList("Results"), Static("Abstract"))


if __name__ == "__main__":
    Minimal().run()
