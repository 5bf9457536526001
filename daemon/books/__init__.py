"""Keeping the books: the stored journal, read and folded into the present state."""
