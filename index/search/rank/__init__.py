"""Puts the papers that match in order. `weights` lists every signal, and `combine` adds them up."""
