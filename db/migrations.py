"""The schema. A released migration is never changed: add another below it."""

from sqlite_utils import Database, Migrations

migrations = Migrations("adjutantas")


@migrations()
def format_1(db: Database) -> None:
    db.create_table(
        "journal", {"entry": int, "line": str}, pk="entry", not_null=["line"], strict=True
    )
    # `Table.transform` drops triggers, so a migration that uses it must make these again.
    for change in ("UPDATE", "DELETE"):
        db.execute(
            f"CREATE TRIGGER journal_no_{change.lower()} BEFORE {change} ON journal "
            "BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END"
        )
    drafts = {"id": int, "status": str, "draft": str}
    db.create_table("drafts", drafts, pk="id", not_null=["status", "draft"], strict=True)
    db.table("drafts").create_index(["status"])
    db.create_table("alerts", {"id": int, "alert": str}, pk="id", not_null=["alert"], strict=True)
    db.create_table("mail", {"id": int, "mail": str}, pk="id", not_null=["mail"], strict=True)
    db.create_table("memory", {"key": str, "value": str}, pk="key", not_null=["value"], strict=True)


@migrations()
def format_2(db: Database) -> None:
    """Changes no table. Its rows may have keys that format 1 lacks, and all have defaults.

    The mark has the file backed up first, and makes an older release ask to be upgraded.
    """
