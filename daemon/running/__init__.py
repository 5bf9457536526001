"""The running daemon: its schedule, its notifications, and restoring or moving a campaign."""
