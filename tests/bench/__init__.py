"""Times tsr beside its peers. Run it with ./dev bench."""
