"""What the master's actions do to the state: rulings, the roster, and the change of phases."""
