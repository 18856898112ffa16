"""Word lists: the bundled ones, and the reader of people's own files.

`load` is the way in. After `decoding`, a file whose format declares itself goes to `formats`.
Plain text and tables go to `reader`, which follows the rules of docs/reference/word-lists.md:

1. `cards` or `separators` cut the lines into rows of `cells`.
2. `headers` finds the header, `layouts` the layout, and `columns` what each column holds.
3. That makes one of the `tables`. `entries` takes the words out of it, leaving the `headings`, and
   `explaining` says what was chosen.

Every entry ends up in the `builder`, which tidies its `spelling` or says why it is skipped.
"""
