"""The moves of the planning phase: attacks, withdrawals and deflections."""
