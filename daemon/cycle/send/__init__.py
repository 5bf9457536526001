"""Sends approved drafts to the forum."""
