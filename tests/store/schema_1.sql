-- A SQLite store of schema 1, as a killed server left it. Never change this file.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE journal (
	id INTEGER NOT NULL,
	written_at BIGINT NOT NULL,
	data BLOB NOT NULL,
	CONSTRAINT pk_journal PRIMARY KEY (id)
);
INSERT INTO "journal" VALUES(1,1798176304502685,X'5B5B226C6976652D6D61746368222C322C5B2265794A30496A6F794C434A306558426C496A6F696347786865534973496E4E6C595851694F6A4173496D4E68636D51694F69493353434973496E4270624755694F6A4639225D5D5D');
CREATE TABLE lines (
	match_id TEXT NOT NULL,
	seq INTEGER NOT NULL,
	written_at BIGINT NOT NULL,
	data BLOB NOT NULL,
	CONSTRAINT pk_lines PRIMARY KEY (match_id, seq),
	CONSTRAINT fk_lines_match_id FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
INSERT INTO "lines" VALUES('live-match',0,1798176304496588,X'7B2274223A302C2274797065223A22706C6179222C2273656174223A302C2263617264223A223748222C2270696C65223A317D0A7B2274223A312C2274797065223A22706C6179222C2273656174223A302C2263617264223A223748222C2270696C65223A317D');
CREATE TABLE matches (
	id TEXT NOT NULL,
	table_id TEXT NOT NULL,
	game TEXT NOT NULL,
	rules TEXT NOT NULL,
	header BLOB NOT NULL,
	seed TEXT NOT NULL,
	company TEXT NOT NULL,
	rival TEXT,
	relaxed BOOLEAN NOT NULL,
	guide BOOLEAN NOT NULL,
	started_at BIGINT NOT NULL,
	finished_at BIGINT,
	played_ms BIGINT,
	resigned BOOLEAN,
	measured BOOLEAN NOT NULL,
	packed INTEGER NOT NULL,
	CONSTRAINT pk_matches PRIMARY KEY (id)
);
INSERT INTO "matches" VALUES('done-match','done-table','spit','{}',X'7B22666F726D6174223A20227370697473706C6974222C202276657273696F6E223A20312C202267616D65223A202273706974222C202272756C6573223A207B7D2C2022706C6179657273223A205B7B226E616D65223A20225C75303063356461227D2C207B226E616D65223A2022426F227D5D7D','secret-seed','friends',NULL,0,0,1798176304432117,1798176304444588,60000,0,0,2);
INSERT INTO "matches" VALUES('live-match','live-table','spit','{}',X'7B22666F726D6174223A20227370697473706C6974222C202276657273696F6E223A20312C202267616D65223A202273706974222C202272756C6573223A207B7D2C2022706C6179657273223A205B7B226E616D65223A2022416461227D2C207B226E616D65223A2022222C2022626F74223A20226C6576656C31227D5D7D','secret-seed','bots','level1',0,0,1798176304496192,NULL,NULL,NULL,0,0);
CREATE TABLE members (
	table_id TEXT NOT NULL,
	player TEXT NOT NULL,
	host BOOLEAN NOT NULL,
	CONSTRAINT pk_members PRIMARY KEY (table_id, player),
	CONSTRAINT fk_members_table_id FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "members" VALUES('done-table','bo',0);
INSERT INTO "members" VALUES('done-table','ada',1);
INSERT INTO "members" VALUES('live-table','ada',1);
CREATE TABLE records (
	match_id TEXT NOT NULL,
	data BLOB NOT NULL,
	CONSTRAINT pk_records PRIMARY KEY (match_id),
	CONSTRAINT fk_records_match_id FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
INSERT INTO "records" VALUES('done-match',X'785EAB562A51B232D0512AA92C4855B2522AC849AC54D2512A4E4D8408272716A50085CD3D8082059939402586B55CD5203D8624E90100F6F21D32');
CREATE TABLE seats (
	match_id TEXT NOT NULL,
	seat INTEGER NOT NULL,
	kind TEXT NOT NULL,
	name TEXT NOT NULL,
	player TEXT,
	bot TEXT,
	adaptive BOOLEAN NOT NULL,
	wins INTEGER NOT NULL,
	rematch BOOLEAN NOT NULL,
	started_at BIGINT NOT NULL,
	won BOOLEAN,
	reaction_ms INTEGER,
	CONSTRAINT pk_seats PRIMARY KEY (match_id, seat),
	CONSTRAINT fk_seats_match_id FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
INSERT INTO "seats" VALUES('done-match',0,'person','Åda','ada',NULL,0,0,0,1798176304432117,1,NULL);
INSERT INTO "seats" VALUES('done-match',1,'person','Bo','bo',NULL,0,0,0,1798176304432117,0,NULL);
INSERT INTO "seats" VALUES('live-match',0,'person','Ada','ada',NULL,0,0,0,1798176304496192,NULL,NULL);
INSERT INTO "seats" VALUES('live-match',1,'bot','',NULL,'level1',0,0,0,1798176304496192,NULL,NULL);
CREATE TABLE tables (
	id TEXT NOT NULL,
	code TEXT NOT NULL,
	fence BIGINT NOT NULL,
	body TEXT NOT NULL,
	match_id TEXT,
	joinable BOOLEAN NOT NULL,
	touched_at BIGINT NOT NULL,
	CONSTRAINT pk_tables PRIMARY KEY (id),
	CONSTRAINT uq_tables_code UNIQUE (code)
);
INSERT INTO "tables" VALUES('done-table','DONE',1,'{"id":"done-table","code":"DONE","game":"spit","rules":{},"seats":[{"kind":"person","name":"Åda","player":"ada","bot":null,"adaptive":false,"wins":0,"rematch":false},{"kind":"person","name":"Bo","player":"bo","bot":null,"adaptive":false,"wins":0,"rematch":false}],"host":"ada","listed":false,"relaxed":false,"guide":false,"match":"done-match"}','done-match',0,1798176304459209);
INSERT INTO "tables" VALUES('live-table','LIVE',1,'{"id":"live-table","code":"LIVE","game":"spit","rules":{},"seats":[{"kind":"person","name":"Ada","player":"ada","bot":null,"adaptive":false,"wins":0,"rematch":false},{"kind":"bot","name":"","player":null,"bot":"level1","adaptive":false,"wins":0,"rematch":false}],"host":"ada","listed":false,"relaxed":false,"guide":false,"match":"live-match"}','live-match',0,1798176304495929);
CREATE INDEX ix_tables_touched ON tables (touched_at);
CREATE INDEX ix_tables_joinable ON tables (joinable, touched_at);
CREATE INDEX ix_members_player ON members (player);
CREATE INDEX ix_matches_table ON matches (table_id);
CREATE INDEX ix_seats_player ON seats (player, started_at, match_id);
COMMIT;
