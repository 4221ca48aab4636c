-- What is there already is filed by `adoption.py`, in the same transaction.
ALTER TABLE results ADD COLUMN is_lasting INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN identity BLOB;  -- The same for a record that Kafka redelivered.
DROP INDEX results_by_time;
CREATE INDEX results_that_expire ON results (time) WHERE NOT is_lasting;
CREATE UNIQUE INDEX results_by_identity ON results (identity) WHERE identity IS NOT NULL;

-- A result's words, and a token for each value that it can be filtered by. Its rowid is the cursor.
CREATE VIRTUAL TABLE search USING fts5 (
    words, tokenize = 'porter unicode61 remove_diacritics 2', columnsize = 0
);
CREATE TRIGGER unlist AFTER DELETE ON results BEGIN
    DELETE FROM search WHERE rowid = old.cursor;
END;

-- The times within each run of cursors, to turn a range of time into a range of cursors.
CREATE TABLE periods (run INTEGER PRIMARY KEY, earliest REAL, latest REAL);

-- Each distinct text of a set of terms, once. The text and its findings are packed with zlib.
CREATE TABLE texts (
    id TEXT, revision TEXT, notice TEXT, worst BLOB, findings BLOB, text BLOB,
    PRIMARY KEY (id, revision)
);
-- Each time that a document's text became another. `part` and `position` say where it came.
CREATE TABLE history (
    id TEXT, time REAL, position INTEGER, revision TEXT, part INTEGER,
    PRIMARY KEY (id, time, position, revision)
) WITHOUT ROWID;
CREATE TABLE reports (
    id TEXT, position INTEGER, revision TEXT, cursor INTEGER, time REAL,
    severity TEXT, muted TEXT, brief BLOB,
    PRIMARY KEY (id, position, revision, cursor)
) WITHOUT ROWID;
CREATE INDEX reports_by_time ON reports (id, time, cursor);
-- From `revision` on, it repeats what those three say, so that listing all documents is quick.
CREATE TABLE terms (
    id TEXT PRIMARY KEY, vendor TEXT, title TEXT, url TEXT, source TEXT,
    revision TEXT, time REAL, versions INTEGER, notice TEXT, worst BLOB, last_change BLOB
);

-- A source that has left the file has no health, and stays until Kafka has been told.
CREATE TABLE sources (
    key TEXT PRIMARY KEY, vendor TEXT, title TEXT, is_own INTEGER, is_unsent INTEGER, health BLOB
);
ALTER TABLE pages ADD COLUMN id TEXT;

-- A receiver is known by its name, and by hashes of its address with and without the password.
CREATE TABLE receivers (
    number INTEGER PRIMARY KEY AUTOINCREMENT, address TEXT, name TEXT, account TEXT,
    removed REAL
);
-- Those that no receiver has accepted yet. Alerts of one `thread` go in order.
CREATE TABLE alerts (
    number INTEGER PRIMARY KEY AUTOINCREMENT, receiver INTEGER, time REAL, due REAL,
    tries INTEGER, id TEXT, type TEXT, subject TEXT, text TEXT, data BLOB, thread TEXT
);
CREATE INDEX alerts_by_turn ON alerts (receiver, due);
CREATE INDEX alerts_by_time ON alerts (receiver, time);
CREATE INDEX alerts_by_thread ON alerts (receiver, thread) WHERE thread IS NOT NULL;

-- The last record that was filed from each partition. Part -1 has when following began.
CREATE TABLE offsets (
    topic TEXT, part INTEGER, position INTEGER, stamp INTEGER, PRIMARY KEY (topic, part)
);
