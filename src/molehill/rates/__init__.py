"""Hit rates with their uncertainty, from hierarchical beta-binomial models.

`reading` turns files into `records`, which `ranking` fits with one of the `models`. The result is shown by
`words`, `plots` and `export`, and the app looks through it with a `Browser`.

A number marked "Tuned" trades time for accuracy, and is no part of any model.
"""

from molehill.rates.browser import Browser, Request
from molehill.rates.ranking import Options

__all__ = ["Browser", "Options", "Request"]
