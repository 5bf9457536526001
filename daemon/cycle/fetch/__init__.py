"""Fetches threads and private messages from the forum into a batch, and looks after the inbox."""
