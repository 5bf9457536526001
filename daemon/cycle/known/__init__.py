"""What the books know of the forum's posts, ids, accounts and times, to tell old from new."""
