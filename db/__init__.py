"""The SQLite file: the append-only journal, the drafts, and what the daemon must remember.

It stores and returns; it decides nothing about the game. The package is internal.
"""
