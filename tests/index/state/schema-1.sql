-- A marks database of schema version 1. Users hold such files: never edit this, add a dump for each new version.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE aliases (id TEXT PRIMARY KEY, target TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "aliases" VALUES('dddddddddddd','aaaaaaaaaaaa');
CREATE TABLE history (position INTEGER PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "history" VALUES(1,'"sand"');
INSERT INTO "history" VALUES(2,'"sieve"');
CREATE TABLE marks (
    paper TEXT, field TEXT, value TEXT NOT NULL, changed INTEGER NOT NULL, PRIMARY KEY (paper, field)
) WITHOUT ROWID;
INSERT INTO "marks" VALUES('aaaaaaaaaaaa','decision','"keep"',1767225600000001);
INSERT INTO "marks" VALUES('aaaaaaaaaaaa','note','"Compare with \u03b2 = 2.\nAsk for the code."',1767225601000001);
INSERT INTO "marks" VALUES('aaaaaaaaaaaa','read','true',1767225604000001);
INSERT INTO "marks" VALUES('aaaaaaaaaaaa','tag:old','false',1767225603000001);
INSERT INTO "marks" VALUES('aaaaaaaaaaaa','tag:to-read','true',1767225602000001);
INSERT INTO "marks" VALUES('bbbbbbbbbbbb','decision','"skip"',1767225604000001);
INSERT INTO "marks" VALUES('cccccccccccc','read','true',1767225604000001);
CREATE TABLE papers (id TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "papers" VALUES('aaaaaaaaaaaa','{"id":"aaaaaaaaaaaa","headline":"\u03b2-Sieve","text":"We sift sand.","raw":"We **sift** sand.","title":"\u03b2-Sieve","raw_title":"$\\beta$-Sieve","name":null,"authors":["A. Author"],"venue":"ICML","year":2026,"url":null,"track":null,"keywords":[],"links":[],"spans":[[3,7,"bold"]],"source":""}');
INSERT INTO "papers" VALUES('bbbbbbbbbbbb','{"id":"bbbbbbbbbbbb","headline":"counts pebbles","text":"We count pebbles.","raw":"We count pebbles.","title":null,"raw_title":null,"name":null,"authors":[],"venue":"ICLR","year":2026,"url":null,"track":null,"keywords":[],"links":[],"spans":[],"source":""}');
CREATE TABLE revision (token TEXT NOT NULL, changed INTEGER NOT NULL);
INSERT INTO "revision" VALUES('46adc95b61b194da',1767225604000001);
CREATE TABLE searches (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "searches" VALUES('sieves','"sieve year:2026"');
CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "state" VALUES('theme','"nord"');
COMMIT;
