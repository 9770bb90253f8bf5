BEGIN TRANSACTION;
CREATE TABLE attempts (
            track TEXT NOT NULL,
            name TEXT NOT NULL,
            sender TEXT,
            at REAL NOT NULL
        );
INSERT INTO "attempts" VALUES('kept','甲队',NULL,1.79824991301112508778e+09);
CREATE TABLE submissions (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            track TEXT NOT NULL,
            name TEXT NOT NULL,
            submitted_at TEXT NOT NULL,
            track_sha256 TEXT NOT NULL,
            scorer_version INTEGER NOT NULL,
            report TEXT NOT NULL,
            predictions TEXT NOT NULL
        );
INSERT INTO "submissions" VALUES(1,'kept','甲队','2026-12-26T01:51:53+00:00','fb69277521e1bac18f5da894f8ce463ff54afef25bd7cf4d3d302d79392638bc',1,'{"strict":{"by_label":{"place":{"correct":2,"spurious":0,"missed":0},"stolen_item":{"correct":2,"spurious":0,"missed":0},"suspect":{"correct":0,"spurious":0,"missed":2}},"by_block":[[4,5],[4,5]]},"flat":{"by_label":{"place":{"correct":2,"spurious":0,"missed":0},"stolen_item":{"correct":2,"spurious":0,"missed":0},"suspect":{"correct":0,"spurious":0,"missed":2}},"by_block":[[4,5],[4,5]]}}','{"id": "s0", "entities": [{"start": 7, "end": 10, "label": "place"}, {"start": 12, "end": 22, "label": "stolen_item"}]}
{"id": "s1", "entities": [{"start": 7, "end": 10, "label": "place"}, {"start": 12, "end": 22, "label": "stolen_item"}]}
');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('submissions',1);
COMMIT;
PRAGMA user_version = 1;
