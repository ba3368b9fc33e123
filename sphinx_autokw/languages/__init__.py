"""One folder for each language, behind the classes of `protocol`. `table` lists them."""
