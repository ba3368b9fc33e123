"""The commands: `sphinx-autokw` builds a site, and `autokw` answers questions."""
