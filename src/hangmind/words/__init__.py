"""Word lists: the bundled ones, and the reader of people's own files.

`load` is the way in. After `decoding`, a file whose format declares itself goes to `formats`.
Plain text and tables go to `weighing`, which takes four steps on their first rows:

1. `separators` lists the likely ways of `cutting` the lines into rows of `cells`.
2. `candidates` lists the likely `readings` of those rows, with the help of `headers` and `columns`.
3. `costs` says how surprising each reading is, and the least surprising is taken.
4. `explaining` tells the person of it, and of any other that was close.

Every entry ends up in the `builder`, which tidies its spelling or says why it is skipped.
"""
