"""A module for each command, with `EXAMPLES`, `configure(parser)` and `run(arguments)`.

`run` raises MolehillError to fail, or returns an exit status.
"""
