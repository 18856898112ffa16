PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL,
    origin TEXT NOT NULL,
    updated TEXT NOT NULL,
    level TEXT NOT NULL,
    outcome TEXT NOT NULL,
    assisted INTEGER NOT NULL,
    verdict_right INTEGER,
    word TEXT,
    save TEXT NOT NULL
);
INSERT INTO "games" VALUES(1,1,'2027-01-01 en','2026-12-25T07:09:14.060468+00:00','daily','won',0,NULL,'room','{"format": "hangmind-game", "version": 1, "lives": 7, "opening": "____", "moves": [{"guess": "o", "places": [1, 2]}, {"guess": "n", "places": []}, {"guess": "r", "places": [0]}, {"guess": "m", "places": [3]}], "secret": "room", "private": {"setup": {"level": "daily", "executioner": "simple", "player": "human", "seed": "1", "secret": "room", "clue": null, "tie_break": "fewest", "mercy": null, "practice": false, "day": "2027-01-01"}, "hints": [], "assisted": false, "verdict": null, "proven": true}, "list": {"name": "three.txt", "language": "en", "strict_accents": false, "letters": "abcdefghijklmnopqrstuvwxyz", "words": ["hoop", "noon", "room"]}}');
INSERT INTO "games" VALUES(2,1,'2/1','2026-12-25T07:09:14.090512+00:00','mystery','lost',0,1,'hoop','{"format": "hangmind-game", "version": 1, "lives": 1, "opening": "____", "moves": [{"guess": "z", "places": []}], "secret": "hoop", "private": {"setup": {"level": "mystery", "executioner": "clever", "player": "human", "seed": "2/1", "secret": null, "clue": null, "tie_break": "fewest", "mercy": null, "practice": false, "day": null}, "hints": [], "assisted": false, "verdict": true, "proven": true}, "list": {"name": "three.txt", "language": "en", "strict_accents": false, "letters": "abcdefghijklmnopqrstuvwxyz", "words": []}}');
INSERT INTO "games" VALUES(3,1,'3/2','2026-12-25T07:09:14.106539+00:00','custom','unfinished',0,NULL,NULL,'{"format": "hangmind-game", "version": 1, "lives": 6, "opening": "____", "moves": [{"guess": "o", "places": [1, 2]}, {"guess": "h", "places": []}], "secret": null, "private": {"setup": {"level": "custom", "executioner": "clever", "player": "human", "seed": "3/2", "secret": null, "clue": null, "tie_break": "fewest", "mercy": null, "practice": false, "day": null}, "hints": [], "assisted": false, "verdict": null, "proven": true}, "list": {"name": "three.txt", "language": "en", "strict_accents": false, "letters": "abcdefghijklmnopqrstuvwxyz", "words": ["hoop", "noon", "room"]}}');
CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "preferences" VALUES('theme','balloons');
COMMIT;
