-- A marks database of schema version 2. Users hold such files: never edit this, add a dump for each new version.
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE aliases (id TEXT PRIMARY KEY, target TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE briefs (project TEXT PRIMARY KEY, texts TEXT NOT NULL, cited TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "briefs" VALUES('sand','["sifting sand"]','["bbbbbbbbbbbb"]');
CREATE TABLE history (position INTEGER PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE marks (
    paper TEXT, field TEXT, value TEXT NOT NULL, changed INTEGER NOT NULL, PRIMARY KEY (paper, field)
) WITHOUT ROWID;
INSERT INTO "marks" VALUES('aaaaaaaaaaaa','decision','"skip"',1767225600000001);
INSERT INTO "marks" VALUES('aaaaaaaaaaaa','decision:pebbles','"keep"',1767225600000002);
INSERT INTO "marks" VALUES('aaaaaaaaaaaa','decision:sand','"keep"',1767225600000003);
INSERT INTO "marks" VALUES('aaaaaaaaaaaa','earlier-notes','[1767225601000001]',1767225602000001);
INSERT INTO "marks" VALUES('aaaaaaaaaaaa','note','"Second."',1767225602000001);
CREATE TABLE papers (id TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "papers" VALUES('aaaaaaaaaaaa','{"id":"aaaaaaaaaaaa","headline":"Sieves","text":"We sift sand.","raw":"We sift sand.","venue":"ICML","year":2026}');
CREATE TABLE projects (key TEXT PRIMARY KEY, name TEXT NOT NULL, removed INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "projects" VALUES('pebbles','"pebbles"',1767225603000001);
INSERT INTO "projects" VALUES('sand','"sieves"',0);
CREATE TABLE revision (token TEXT NOT NULL, changed INTEGER NOT NULL);
INSERT INTO "revision" VALUES('7c1e0b5a9d3f2468',1767225604000001);
CREATE TABLE searches (project TEXT, name TEXT, value TEXT NOT NULL, PRIMARY KEY (project, name)) WITHOUT ROWID;
INSERT INTO "searches" VALUES('default','sieves','"sieve year:2026"');
INSERT INTO "searches" VALUES('sand','fine','"fine sand"');
CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "state" VALUES('project','"sand"');
COMMIT;
