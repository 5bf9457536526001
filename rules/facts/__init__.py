"""What the journal holds, and the order in which it counts. It uses nothing else of the rules."""
