"""Drafts: composed for what is due, kept in line with the facts, approved, and noted as sent."""
