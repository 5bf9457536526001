"""What a player's move does to the state. `apply` is the way in."""
