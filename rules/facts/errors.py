"""The root of every error that a user is meant to read."""


class AdjutantasError(Exception):
    """An error that is shown without a traceback. It names its cause, and holds no secret.

    If the console can show it, its message is a `Translatable`.
    """
