"""All that touches the world: the cycle, the forum client, the command line and the console.

It wires the other four packages together and holds no game logic. The package is internal.
"""
