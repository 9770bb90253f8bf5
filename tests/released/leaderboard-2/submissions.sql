BEGIN TRANSACTION;
CREATE TABLE attempts (
            track TEXT NOT NULL,
            name TEXT NOT NULL,
            sender TEXT,
            at REAL NOT NULL
        );
INSERT INTO "attempts" VALUES('kept','甲队',NULL,1.79854743467325019841e+09);
INSERT INTO "attempts" VALUES('kept','strings',NULL,1.79854743470061492925e+09);
CREATE TABLE submissions (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            track TEXT NOT NULL,
            name TEXT NOT NULL,
            submitted_at TEXT NOT NULL,
            track_sha256 TEXT NOT NULL,
            scorer_version INTEGER NOT NULL,
            report TEXT NOT NULL,
            predictions TEXT NOT NULL
        , origin TEXT, other_runs TEXT, absent_strings INTEGER);
INSERT INTO "submissions" VALUES(1,'kept','甲队','2026-12-29T12:30:34+00:00','fb69277521e1bac18f5da894f8ce463ff54afef25bd7cf4d3d302d79392638bc',1,'{"strict":{"by_label":{"place":{"correct":2,"spurious":0,"missed":0},"stolen_item":{"correct":2,"spurious":0,"missed":0},"suspect":{"correct":2,"spurious":0,"missed":0}},"by_block":[[6,6],[6,6]]},"flat":{"by_label":{"place":{"correct":2,"spurious":0,"missed":0},"stolen_item":{"correct":2,"spurious":0,"missed":0},"suspect":{"correct":2,"spurious":0,"missed":0}},"by_block":[[6,6],[6,6]]}}','{"id": "s0", "run": 1, "entities": [{"start": 4, "end": 6, "label": "suspect"}, {"start": 7, "end": 10, "label": "place"}, {"start": 12, "end": 22, "label": "stolen_item"}]}
{"id": "s1", "run": 1, "entities": [{"start": 4, "end": 6, "label": "suspect"}, {"start": 7, "end": 10, "label": "place"}, {"start": 12, "end": 22, "label": "stolen_item"}]}
{"id": "s0", "run": 2, "entities": [{"start": 7, "end": 10, "label": "place"}, {"start": 12, "end": 22, "label": "stolen_item"}]}
{"id": "s1", "run": 2, "entities": [{"start": 7, "end": 10, "label": "place"}, {"start": 12, "end": 22, "label": "stolen_item"}]}
','self-reported','[{"strict":{"by_label":{"place":{"correct":2,"spurious":0,"missed":0},"stolen_item":{"correct":2,"spurious":0,"missed":0},"suspect":{"correct":0,"spurious":0,"missed":2}},"by_block":[[4,5],[4,5]]},"flat":{"by_label":{"place":{"correct":2,"spurious":0,"missed":0},"stolen_item":{"correct":2,"spurious":0,"missed":0},"suspect":{"correct":0,"spurious":0,"missed":2}},"by_block":[[4,5],[4,5]]}}]',NULL);
INSERT INTO "submissions" VALUES(2,'kept','strings','2026-12-29T12:30:34+00:00','fb69277521e1bac18f5da894f8ce463ff54afef25bd7cf4d3d302d79392638bc',1,'{"strict":{"by_label":{"place":{"correct":2,"spurious":0,"missed":0},"stolen_item":{"correct":2,"spurious":0,"missed":0},"suspect":{"correct":2,"spurious":0,"missed":0},"tool":{"correct":0,"spurious":1,"missed":0}},"by_block":[[6,7],[6,6]]},"flat":{"by_label":{"place":{"correct":2,"spurious":0,"missed":0},"stolen_item":{"correct":2,"spurious":0,"missed":0},"suspect":{"correct":2,"spurious":0,"missed":0},"tool":{"correct":0,"spurious":1,"missed":0}},"by_block":[[6,7],[6,6]]}}','{"id": "s0", "placed": true, "entities": [{"start": 4, "end": 6, "label": "suspect"}, {"start": 7, "end": 10, "label": "place"}, {"start": 12, "end": 22, "label": "stolen_item"}, {"start": 23, "end": 25, "label": "tool"}]}
{"id": "s1", "placed": true, "entities": [{"start": 4, "end": 6, "label": "suspect"}, {"start": 7, "end": 10, "label": "place"}, {"start": 12, "end": 22, "label": "stolen_item"}]}
','self-reported',NULL,1);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('submissions',2);
COMMIT;
PRAGMA user_version = 2;
