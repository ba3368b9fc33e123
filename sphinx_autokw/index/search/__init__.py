"""The search. `static/lookup-*.js` do the same in the browser, from the shards of `reports/search.py`.

`postings` has the one table that leads from a word, a name or a message to files, and each file's
`Searchable` leads on to its definitions. `query` reads what was typed, and `finder` puts in one order what
`places`, `names`, `messages` and `ranking` find. Their weights and patterns are in `rules`, which the browser
gets with the data.
"""
