"""The SQLite file: its tables, migrations, transactions and backups."""
