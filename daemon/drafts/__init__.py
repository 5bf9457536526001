"""Drafts: kept in line with what the state says is due, and approved by the master."""
