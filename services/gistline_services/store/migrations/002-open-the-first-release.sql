-- In version 1 each table was made by its first user, so a file may lack any of them.
CREATE TABLE IF NOT EXISTS results (
    cursor INTEGER PRIMARY KEY AUTOINCREMENT, time REAL, type TEXT, message BLOB
);
CREATE INDEX IF NOT EXISTS results_by_time ON results (time);
CREATE TABLE IF NOT EXISTS versions (id TEXT PRIMARY KEY, version BLOB);
CREATE TABLE IF NOT EXISTS validators (source TEXT PRIMARY KEY, headers BLOB);
CREATE TABLE IF NOT EXISTS pages (source TEXT PRIMARY KEY, text TEXT);
CREATE TABLE IF NOT EXISTS items (
    id TEXT, source TEXT, stamp TEXT, revision TEXT, listed REAL, PRIMARY KEY (id, source)
);
