from tests.daemon.cli.support import fighting, newcomer, sealed

__all__ = ["fighting", "newcomer", "sealed"]
