"""Each module here holds CHECKS; see the docstring of the compare package."""
