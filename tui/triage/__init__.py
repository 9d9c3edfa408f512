"""The screen that shows one paper at a time, to decide on."""
