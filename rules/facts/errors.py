"""The root of every error that a user is meant to read."""


class AdjutantasError(Exception):
    """Its message names the cause, holds no secret, and is shown without a traceback."""
