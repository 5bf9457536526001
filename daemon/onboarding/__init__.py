"""Setting a campaign up and checking it: what `init` and `doctor` do behind their questions."""
