"""How much we are willing to read. Each is far above real use; docs/sources.md states them."""

STREAMED_BYTES = 4_000_000_000
"""The unpacked size of a file that is read a record at a time."""

WHOLE_BYTES = 100_000_000
"""The unpacked size of a venue list or Markdown file, whose layout only all of it can tell."""

WORKBOOK_BYTES = 500_000_000
"""The unpacked size of an Excel workbook, whose texts are all held in memory."""

WHOLE_LINES = 2_000_000
"""The lines of such a file, each of which costs memory however short it is."""

RAW_RECORD = 5_000_000
"""The characters of one line, row or entry, counting fields that we ignore, such as reviews."""

RECORD_TEXT = 200_000
"""The characters of a title and abstract together."""

DEPTH = 64
"""The nesting of JSON or XML around a paper."""

LISTED_SKIPS = 50_000
"""Skips beyond these are only counted. A large conference rejects about 15,000 submissions."""

BAD_RUN = 100_000
"""After this many unusable records in a row, the rest of the file is given up."""

RAW_TOO_LONG = f"longer than the limit of {RAW_RECORD // 1_000_000} MB a record"
TEXT_TOO_LONG = f"longer than the limit of {RECORD_TEXT // 1000} kB for a title and abstract"
TOO_DEEP = f"nested deeper than the limit of {DEPTH} levels"
