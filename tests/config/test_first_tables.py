import sqlite3
from contextlib import closing

import pytest

from tests import prepared
from tests.sites import Site

pytestmark = [pytest.mark.slow, pytest.mark.storeless]
FIRST_START = """
from django.core.management import call_command
from config.stores import first_tables
first_tables.make_if_new()
call_command("migrate", check_unapplied=True)
call_command("migrate", verbosity=0)
"""
# Names of indexes are left out: a table that moved to another app kept its old ones.
SHAPE = {
    "columns": "SELECT name, type, [notnull], dflt_value, pk FROM pragma_table_info(:table)",
    "keys": "SELECT [from], [table], [to] FROM pragma_foreign_key_list(:table)",
    "indexes": """SELECT [unique], partial,
        (SELECT group_concat(name) FROM pragma_index_info(i.name))
        FROM pragma_index_list(:table) i""",
    "checks": """SELECT length(sql) - length(replace(sql, 'CHECK', ''))
        FROM sqlite_master WHERE name = :table""",
}


def shape_of(file):
    with closing(sqlite3.connect(file)) as db:
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"
        return {
            (table, part): sorted(db.execute(query, {"table": table}), key=repr)
            for (table,) in db.execute(tables).fetchall()
            for part, query in (SHAPE | {"rows": f"SELECT count(*) FROM {table}"}).items()
        }


def test_a_database_made_from_the_models_is_the_one_that_the_migrations_make(tmp_path):
    prepared.copy_database(tmp_path / "migrated.sqlite3")
    Site(tmp_path / "site").python(FIRST_START)
    made = shape_of(tmp_path / "site/data/tens.sqlite3")
    assert made == shape_of(tmp_path / "migrated.sqlite3")
    assert made["auth_group", "rows"] != [(0,)]
