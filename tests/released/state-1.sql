PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE items (
    id TEXT, source TEXT, stamp TEXT, revision TEXT, listed REAL, PRIMARY KEY (id, source)
);
INSERT INTO "items" VALUES('http://site.test/2','http://site.test/feed','922a44bc8b8b92ab','89777eb1c62fad30',1.79890825614513015745e+09);
INSERT INTO "items" VALUES('http://site.test/1?utm_source=feed','http://site.test/feed','4d76d5d373822703','a821a5f0456521bd',1.79890825614513015745e+09);
CREATE TABLE pages (source TEXT PRIMARY KEY, text TEXT);
INSERT INTO "pages" VALUES('{"url":"http://site.test/terms","selector":null}','Terms of Service

By using the service, you agree to these terms. You must be at least 16 years old to use it.

We may terminate your account at any time, for any reason, without notice.

You may cancel your subscription within 30 days. These terms are governed by the laws of Ireland.

Logs are kept for 303 days or more.

We provide the service "as is", and we are not liable for any damages that you suffer.');
INSERT INTO "pages" VALUES('{"url":"http://site.test/edited","selector":null}','Terms of Service

By using the service, you agree to these terms. You must be at least 16 years old to use it.

We may terminate your account at any time, for any reason, without notice.

You may cancel your subscription within 30 days. These terms are governed by the laws of Ireland.

Logs are kept for 303 days or more.

We provide the service "as is", and we are not liable for any damages that you suffer.');
CREATE TABLE results (
    cursor INTEGER PRIMARY KEY AUTOINCREMENT, time REAL, type TEXT, message BLOB
);
INSERT INTO "results" VALUES(1798908255022720,1.79890825611462926861e+09,'summary',CAST('{"schema_version":1,"id":"http://site.test/2","revision":"89777eb1c62fad30","origin":null,"title":"Story 1","url":"http://site.test/2","source":"127.0.0.1/feed","published_at":"2027-01-05T09:00:00Z","metadata":null,"kind":"news","method":"offset","model":"offset-f11e6128","text":"The council of Eastmere voted on Tuesday to replace the town''s 41-year-old diesel ferry with a battery-powered boat, at a cost of £6.2 million.\nThe new ferry will carry 180 passengers and 12 cars across the estuary, and is due to enter service in the spring of 2029.","sentences":[{"text":"The council of Eastmere voted on Tuesday to replace the town''s 41-year-old diesel ferry with a battery-powered boat, at a cost of £6.2 million.","start":75,"end":218,"score":0.8434},{"text":"The new ferry will carry 180 passengers and 12 cars across the estuary, and is due to enter service in the spring of 2029.","start":219,"end":341,"score":0.7515}],"findings":[],"notice":null,"reference":null,"document_counts":{"sentences":16,"words":281,"letters":1166,"syllables":362,"polysyllables":12,"english":true},"document_text":null}' AS BLOB));
INSERT INTO "results" VALUES(1798908255022721,1.79890825611467790605e+09,'evaluation',CAST('{"schema_version":1,"id":"http://site.test/2","revision":"89777eb1c62fad30","origin":null,"title":"Story 1","url":"http://site.test/2","source":"127.0.0.1/feed","published_at":"2027-01-05T09:00:00Z","metadata":null,"kind":"news","method":"offset","model":"offset-f11e6128","readability":{"document":{"flesch_kincaid":11.46,"coleman_liau":11.91,"smog":13.08,"ari":11.9},"summary":{"flesch_kincaid":15.33,"coleman_liau":11.27,"smog":13.84,"ari":15.39}},"compression":0.18861209964412812,"rouge":null}' AS BLOB));
CREATE TABLE validators (source TEXT PRIMARY KEY, headers BLOB);
INSERT INTO "validators" VALUES('{"url":"http://site.test/terms","selector":null}',CAST('{"If-None-Match":"\"1449e5985978b49917d56106ecf3e1df69222e033af91cd16821183472b4aa4b\""}' AS BLOB));
INSERT INTO "validators" VALUES('{"url":"http://site.test/edited","selector":null}',CAST('{"If-None-Match":"\"1449e5985978b49917d56106ecf3e1df69222e033af91cd16821183472b4aa4b\""}' AS BLOB));
INSERT INTO "validators" VALUES('{"url":"http://site.test/feed"}',CAST('{"If-None-Match":"\"ea672c2830d3f4f69f6240bf43153e1eb35dbae8be26fd672ba62f6a4a5e5824\""}' AS BLOB));
CREATE TABLE versions (id TEXT PRIMARY KEY, version BLOB);
INSERT INTO "versions" VALUES('http://site.test/terms',CAST('{"schema_version":1,"id":"http://site.test/terms","revision":"8ed960d10b09cf09","origin":null,"text":"Terms of Service\n\nBy using the service, you agree to these terms. You must be at least 16 years old to use it.\n\nWe may terminate your account at any time, for any reason, without notice.\n\nYou may cancel your subscription within 30 days. These terms are governed by the laws of Ireland.\n\nLogs are kept for 303 days or more.\n\nWe provide the service \"as is\", and we are not liable for any damages that you suffer."}' AS BLOB));
INSERT INTO "versions" VALUES('http://site.test/edited',CAST('{"schema_version":1,"id":"http://site.test/edited","revision":"8ed960d10b09cf09","origin":null,"text":"Terms of Service\n\nBy using the service, you agree to these terms. You must be at least 16 years old to use it.\n\nWe may terminate your account at any time, for any reason, without notice.\n\nYou may cancel your subscription within 30 days. These terms are governed by the laws of Ireland.\n\nLogs are kept for 303 days or more.\n\nWe provide the service \"as is\", and we are not liable for any damages that you suffer."}' AS BLOB));
CREATE INDEX results_by_time ON results (time);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('results',1798908255022723);
COMMIT;
