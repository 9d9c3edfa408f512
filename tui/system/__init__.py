"""The machine around paperpane: its clipboard, browser, terminal and environment."""
