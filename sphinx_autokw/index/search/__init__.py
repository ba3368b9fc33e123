"""The search: its data, and the command's way of asking it. `static/lookup-*.js` ask the same data alike.

The data is a set of JSON shards, so that a query loads only what it needs.

`index`
    Every path, the first key of each table's shards, and the constants of `rules.py`.
`words-*`, `names-*`, `spellings-*`, `messages-*`
    Four tables from a key to postings, cut into ranges of keys. See `postings.py`.
    They hold no line number, and a file's postings depend on no other file.
`files-*`
    What is loaded for the hits that are shown: lines, summaries and addresses. See `details.py`.

All scores are integers and all sorts are stable, so both readers give one order.
"""
