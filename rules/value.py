"""The base of everything that is stored or typed by a user."""

from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    """Immutable, compared by content, and strict about keys so that a misspelt one is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
