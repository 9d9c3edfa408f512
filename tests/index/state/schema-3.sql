-- A marks database of schema version 3. Users hold such files: never edit this, add a dump for each new version.
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE arrivals (id TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "arrivals" VALUES('bbbbbbbbbbbb');
CREATE TABLE citation_keys (
    subject TEXT, name TEXT, value TEXT NOT NULL, changed INTEGER NOT NULL,
    PRIMARY KEY (subject, name)
) WITHOUT ROWID;
INSERT INTO "citation_keys" VALUES('aaaaaaaaaaaa','author2026sieves','"withdrawn"',1767225634000000);
INSERT INTO "citation_keys" VALUES('aaaaaaaaaaaa','sieves','"chosen"',1767225635000000);
INSERT INTO "citation_keys" VALUES('bbbbbbbbbbbb','paper2026b','"given"',1767225636000000);
CREATE TABLE copies (
    subject TEXT, name TEXT, value TEXT NOT NULL, changed INTEGER NOT NULL,
    PRIMARY KEY (subject, name)
);
INSERT INTO "copies" VALUES('aaaaaaaaaaaa','copy','{"id":"aaaaaaaaaaaa","headline":"Paper a","text":"About a."}',1767225602000000);
INSERT INTO "copies" VALUES('bbbbbbbbbbbb','copy','{"id":"bbbbbbbbbbbb","headline":"Paper b","text":"About b."}',1767225620000000);
CREATE TABLE default_keys (
    subject TEXT, name TEXT, value TEXT NOT NULL, changed INTEGER NOT NULL,
    PRIMARY KEY (subject, name)
) WITHOUT ROWID;
INSERT INTO "default_keys" VALUES('aaaaaaaaaaaa','icml2026-111111111111','true',1767225637000000);
CREATE TABLE history (position INTEGER PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "history" VALUES(1,'"sand"');
INSERT INTO "history" VALUES(2,'"sieve"');
CREATE TABLE ids (
    subject TEXT, name TEXT, value TEXT NOT NULL, changed INTEGER NOT NULL,
    PRIMARY KEY (subject, name)
) WITHOUT ROWID;
INSERT INTO "ids" VALUES('aaaaaaaaaaaa','111111111111','"former"',0);
INSERT INTO "ids" VALUES('aaaaaaaaaaaa','bbbbbbbbbbbb','"apart"',0);
INSERT INTO "ids" VALUES('aaaaaaaaaaaa','dddddddddddd','"same"',0);
INSERT INTO "ids" VALUES('ffffffffffff','222222222222','"unplaced"',0);
CREATE TABLE marks (
    subject TEXT, name TEXT, value TEXT NOT NULL, changed INTEGER NOT NULL,
    PRIMARY KEY (subject, name)
) WITHOUT ROWID;
INSERT INTO "marks" VALUES('aaaaaaaaaaaa','decision','"keep"',1767225600000000);
INSERT INTO "marks" VALUES('aaaaaaaaaaaa','note','{"words":[[1767225604000000,0,["Compare"," with"," \u03b2"," ="," 2","."]],[1767225607000000,0,["\nAsk"," for"," the"," code","."]]],"seen":[[1767225604000000,7],[1767225607000000,6]]}',1767225607000000);
INSERT INTO "marks" VALUES('aaaaaaaaaaaa','read','true',1767225616000000);
INSERT INTO "marks" VALUES('aaaaaaaaaaaa','tag:old','false',1767225613000000);
INSERT INTO "marks" VALUES('aaaaaaaaaaaa','tag:to-read','true',1767225610000000);
INSERT INTO "marks" VALUES('bbbbbbbbbbbb','decision','"skip"',1767225619000000);
CREATE TABLE projects (
    subject TEXT, name TEXT, value TEXT NOT NULL, changed INTEGER NOT NULL,
    PRIMARY KEY (subject, name)
) WITHOUT ROWID;
INSERT INTO "projects" VALUES('5a4d00000001','name','["sieves","sand"]',1767225630000000);
INSERT INTO "projects" VALUES('5a4d00000002','name','["pebbles","pebbles"]',1767225628000000);
INSERT INTO "projects" VALUES('5a4d00000002','removed','true',1767225632000000);
INSERT INTO "projects" VALUES('default','brief','[["sand"],["bbbbbbbbbbbb"]]',1767225625000000);
INSERT INTO "projects" VALUES('default','search:sieves','"sieve year:2026"',1767225623000000);
CREATE TABLE revision (token TEXT NOT NULL, changed INTEGER NOT NULL);
INSERT INTO "revision" VALUES('0da8d6c54926ba75',1767225642000000);
CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "state" VALUES('facts','"7c93c2984032c303"');
INSERT INTO "state" VALUES('theme','"nord"');
CREATE INDEX times_of_copies ON copies (subject, changed);
COMMIT;
