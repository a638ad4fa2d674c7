"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def _belongs(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [column], [f"{parent}.id"], name=f"fk_{table}_{column}", ondelete="CASCADE"
    )


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("fence", sa.BigInteger, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("match_id", sa.Text),
        sa.Column("joinable", sa.Boolean, nullable=False),
        sa.Column("touched_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tables"),
        sa.UniqueConstraint("code", name="uq_tables_code"),
    )
    op.create_index("ix_tables_touched", "tables", ["touched_at"])
    op.create_index("ix_tables_joinable", "tables", ["joinable", "touched_at"])
    op.create_table(
        "members",
        sa.Column("table_id", sa.Text, nullable=False),
        sa.Column("player", sa.Text, nullable=False),
        sa.Column("host", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("table_id", "player", name="pk_members"),
        _belongs("members", "table_id", "tables"),
    )
    op.create_index("ix_members_player", "members", ["player"])
    op.create_table(
        "matches",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("table_id", sa.Text, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("header", sa.LargeBinary, nullable=False),
        sa.Column("seed", sa.Text, nullable=False),
        sa.Column("company", sa.Text, nullable=False),
        sa.Column("rival", sa.Text),
        sa.Column("relaxed", sa.Boolean, nullable=False),
        sa.Column("guide", sa.Boolean, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("finished_at", sa.BigInteger),
        sa.Column("played_ms", sa.BigInteger),
        sa.Column("resigned", sa.Boolean),
        sa.Column("measured", sa.Boolean, nullable=False),
        sa.Column("packed", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_matches"),
    )
    op.create_index("ix_matches_table", "matches", ["table_id"])
    op.create_table(
        "seats",
        sa.Column("match_id", sa.Text, nullable=False),
        sa.Column("seat", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("player", sa.Text),
        sa.Column("bot", sa.Text),
        sa.Column("adaptive", sa.Boolean, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("rematch", sa.Boolean, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("won", sa.Boolean),
        sa.Column("reaction_ms", sa.Integer),
        sa.PrimaryKeyConstraint("match_id", "seat", name="pk_seats"),
        _belongs("seats", "match_id", "matches"),
    )
    op.create_index("ix_seats_player", "seats", ["player", "started_at", "match_id"])
    op.create_table(
        "lines",
        sa.Column("match_id", sa.Text, nullable=False),
        sa.Column("seq", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("written_at", sa.BigInteger, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("match_id", "seq", name="pk_lines"),
        _belongs("lines", "match_id", "matches"),
    )
    op.create_table(
        "records",
        sa.Column("match_id", sa.Text, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("match_id", name="pk_records"),
        _belongs("records", "match_id", "matches"),
    )
    op.create_table(
        "journal",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), autoincrement=False),
        sa.Column("written_at", sa.BigInteger, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_journal"),
    )
