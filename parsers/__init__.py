"""Turns bytes into the types of `rules`: pages, players' words, packs, rosters and transcripts.

Callers bring the bytes; nothing here opens a user's file or a socket. The package is internal.
"""
