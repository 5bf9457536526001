"""What the master can see and do. The command line and the console are two faces of it."""
