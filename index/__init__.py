"""Everything that needs no terminal. Data flows files -> sources -> text -> store -> search -> library."""
