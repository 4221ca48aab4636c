-- A stage's memory has the name of the compacted topic that holds it on Kafka.
CREATE TABLE memories (topic TEXT, key TEXT, value BLOB, PRIMARY KEY (topic, key));
INSERT INTO memories SELECT 'versions', id, version FROM versions;
DROP TABLE versions;
