"""Drives the kernel with Jupyter's own clients. `./dev jupyter` runs these."""
