"""A section of a page as plain text."""

from sphinx_autokw.model.markup import plain


def shown(section, reports, path):
    return plain(section(reports.files[path], reports.facts[path]))
