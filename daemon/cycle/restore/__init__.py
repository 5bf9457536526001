"""Brings restored books up to date with what the account has written since their backup."""
