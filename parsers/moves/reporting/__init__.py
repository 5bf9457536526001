"""What is said once a battle is played: results, confirmations and disputes."""
