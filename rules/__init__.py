"""The campaign itself: its facts, its state, and the pure functions from one to the other.

Nothing here does I/O, reads a clock or writes prose. Rule numbers such as B3 refer to
docs/rules.md. The package is internal.
"""
