"""From the facts of all files to what each name means. `linker` puts the parts together."""
