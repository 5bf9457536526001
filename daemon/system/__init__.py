"""What any program needs of its computer: clocks, a memory, files and a web server."""
