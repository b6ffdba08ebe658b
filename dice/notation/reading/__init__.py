"""From text to a tree.

`tokens` cuts the text up, and `parser` holds the grammar. It hands each piece to the module of
that name: `prefixes`, `pools` (with their `steps` and `keeping`), `brackets`, `advantage`,
`targets` and `labels`. `bare_names` extends it with a character's names. Most rolls are short
sums, which take the `fast_path` instead.

A fault that one token shows is refused on the spot, through the `Cursor`.
"""
