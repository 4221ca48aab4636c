-- What is there came from release 0.1's readers, and is matched up as each source is polled.
ALTER TABLE pages ADD COLUMN address TEXT;
ALTER TABLE pages ADD COLUMN standing TEXT DEFAULT 'former';
ALTER TABLE items RENAME TO former_items;
CREATE TABLE items (
    source TEXT, name TEXT, id TEXT, link TEXT, stamp TEXT, revision TEXT, listed REAL,
    PRIMARY KEY (source, name)
);
CREATE INDEX items_by_revision ON items (revision);
CREATE INDEX items_by_stamp ON items (stamp);
