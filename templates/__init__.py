"""State to text: the club's posts in BBCode, in Lithuanian and English, and the public page.

Templates get plain data and hold no game logic. The package is internal.
"""
