"""CPython's own headers. Extension modules include them in quotes, though they are not the tree's."""

PYTHON_HEADERS = ("Python.h", "structmember.h", "frameobject.h", "datetime.h", "pythread.h")
