"""Everything that touches Sphinx: events, the domain, directives, stubs and builders."""
