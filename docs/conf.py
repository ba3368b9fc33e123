project = "sphinx-autokw"
copyright = "the sphinx-autokw authors"
extensions = ["sphinx_autokw"]
exclude_patterns = ["_build"]
html_theme = "furo"
html_title = project
