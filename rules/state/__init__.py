"""What is true of the campaign after some facts: its players, holdings, battles and scores."""
