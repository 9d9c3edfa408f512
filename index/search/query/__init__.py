"""From typed words to what must match.

`syntax` makes a `tree` of them, and `planner` goes down it. That hands each leaf to `plain_words`,
`literals` or `filters`, unless the words are a paper's address or one of the `references`. They ask
the `lexicon` about the library's words, and leave what they took them for in a `reading`.
"""
