"""What any program needs of its computer: a clock, files and a web server."""
