PRAGMA application_id = 1215131236;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE challenges (
    id TEXT PRIMARY KEY,
    results_key TEXT NOT NULL UNIQUE,
    used_on INTEGER NOT NULL,
    content TEXT NOT NULL
, revision INTEGER NOT NULL DEFAULT 0);
INSERT INTO "challenges" VALUES('challenge','key',739975,'{"title":"Woche 1","language":"de","entries":[["Stra\u00dfe","Hier fahren Autos"],["Igel",""]],"lives":6,"theme":"balloons","clues_shown":true}',0);
INSERT INTO "challenges" VALUES('contest','contest-key',739983,'{"title":"Contest","language":"en","entries":[["lime","It is sour",[],[],1],["kiwi","A bird from New Zealand",["bird"],[],2]],"lives":6,"theme":"balloons","clues_shown":true,"time_limit":45,"points":true,"last_number":2}',1);
CREATE TABLE deleted (id TEXT PRIMARY KEY, what TEXT NOT NULL);
INSERT INTO "deleted" VALUES('gone','challenge');
INSERT INTO "deleted" VALUES('removed','run');
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    reveal TEXT NOT NULL UNIQUE,
    revision INTEGER NOT NULL,
    used_on INTEGER NOT NULL,
    theme TEXT NOT NULL,
    run TEXT REFERENCES runs ON DELETE CASCADE,
    number INTEGER,
    score TEXT NOT NULL,
    save TEXT NOT NULL,
    UNIQUE (run, number)
);
INSERT INTO "games" VALUES('evil','reveal-0',3,739975,'gallows',NULL,NULL,'["unfinished",["Q","Z"],true]','{"list":{"name":"en-medium","language":"en","letters":"abcdefghijklmnopqrstuvwxyz","withdrawn":["house","water"],"edition":1},"played":{"lives":11,"opening":"_____","moves":[{"guess":"q","places":[]},{"guess":"z","places":[]}],"secret":null},"private":{"setup":{"level":"evil","executioner":"clever","player":"human","seed":"9c6edd17b699bf34f811f118aa9424a8","secret":null,"clue":null,"tie_break":"fewest","mercy":null,"practice":false,"day":null},"hints":[{"turn":2,"kind":"words","value":1023}],"assisted":true,"verdict":null,"proven":true}}');
INSERT INTO "games" VALUES('word-1','reveal-1',7,739975,'balloons','run',1,'["won",["X"],false,"Straße"]','{"list":{"name":"de","language":"de","letters":"abcdefghijklmnopqrstuvwxyz\u00e4\u00f6\u00fc\u00df","withdrawn":[],"edition":1},"played":{"lives":6,"opening":"______","moves":[{"guess":"x","places":[]},{"guess":"s","places":[0]},{"guess":"t","places":[1]},{"guess":"r","places":[2]},{"guess":"a","places":[3]},{"guess":"\u00df","places":[4]},{"guess":"e","places":[5]}],"secret":"Stra\u00dfe"},"private":{"setup":{"level":"custom","executioner":"simple","player":"human","seed":"5ddb80c7f5457f37dbb47fdf416a38d2","secret":"Stra\u00dfe","clue":"Hier fahren Autos","tie_break":"fewest","mercy":null,"practice":false,"day":null},"hints":[{"turn":0,"kind":"clue","value":"Hier fahren Autos"}],"assisted":false,"verdict":null,"proven":true}}');
INSERT INTO "games" VALUES('word-2','reveal-2',1,739975,'balloons','run',2,'["unfinished",["Z"],false,"Igel"]','{"list":{"name":"de","language":"de","letters":"abcdefghijklmnopqrstuvwxyz\u00e4\u00f6\u00fc\u00df","withdrawn":[],"edition":1},"played":{"lives":6,"opening":"____","moves":[{"guess":"z","places":[]}],"secret":null},"private":{"setup":{"level":"custom","executioner":"simple","player":"human","seed":"41c456b8005f7ad390a269ca0c5c7ee0","secret":"Igel","clue":null,"tie_break":"fewest","mercy":null,"practice":false,"day":null},"hints":[],"assisted":false,"verdict":null,"proven":true}}');
INSERT INTO "games" VALUES('p3wygXh9DfKxvWX0RaypUA','v_uYk-mgHV6JqHMRVSaiwA',7,739983,'balloons','contest-run',1,'["won",["Z"],1,"limme",45,1000000045.0,0.0,false]','{"list":{"name":"en-large","language":"en","letters":"abcdefghijklmnopqrstuvwxyz","withdrawn":[],"edition":1},"played":{"lives":6,"opening":"_____","moves":[{"guess":"z","places":[]},{"guess":"l","places":[0]},{"guess":"i","places":[1]},{"guess":"m","places":[2,3]},{"guess":"e","places":[4]}],"secret":"limme"},"private":{"setup":{"level":"custom","executioner":"simple","player":"human","seed":"597b00ff779bd726ff885f5087b9ca66","length":null,"secret":"limme","clue":"It is sour","tie_break":"fewest","mercy":null,"practice":false,"day":null},"hints":[{"turn":0,"kind":"clue","value":"It is sour"},{"turn":0,"kind":"words","value":6364}],"assisted":true,"verdict":null,"proven":true,"played_on":null,"par":null},"masked_clue":"It is sour"}');
INSERT INTO "games" VALUES('late','ky454x8l3OWL11QlAFIgkg',2,739983,'balloons','contest-run',2,'["unfinished",[],0,"kiwi",45,1000000045.0,null,false]','{"list":{"name":"en-large","language":"en","letters":"abcdefghijklmnopqrstuvwxyz","withdrawn":[],"edition":1},"played":{"lives":6,"opening":"____","moves":[{"guess":"k","places":[0]}],"secret":null},"private":{"setup":{"level":"custom","executioner":"simple","player":"human","seed":"4a62ecb80ce2182b2ca9d10c716b03db","length":null,"secret":"kiwi","clue":"A \u2026 from New Zealand","tie_break":"fewest","mercy":null,"practice":false,"day":null},"hints":[{"turn":0,"kind":"clue","value":"A \u2026 from New Zealand"}],"assisted":false,"verdict":null,"proven":true,"played_on":null,"par":null},"masked_clue":"A \u2026 from New Zealand","ending":null}');
CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    challenge TEXT NOT NULL REFERENCES challenges ON DELETE CASCADE,
    name TEXT NOT NULL,
    kind TEXT NOT NULL DEFAULT 'pupil'
);
INSERT INTO "runs" VALUES('run','challenge','Ada','pupil');
INSERT INTO "runs" VALUES('wall','challenge','7b','class');
INSERT INTO "runs" VALUES('contest-run','contest','Ada','pupil');
CREATE INDEX runs_by_challenge ON runs (challenge);
CREATE INDEX games_by_age ON games (run, used_on);
CREATE TRIGGER challenge_deleted BEFORE DELETE ON challenges BEGIN
    INSERT OR REPLACE INTO deleted VALUES (old.id, 'challenge'), (old.results_key, 'challenge');
END;
CREATE TRIGGER run_deleted BEFORE DELETE ON runs BEGIN
    INSERT OR REPLACE INTO deleted
    SELECT id, coalesce((SELECT what FROM deleted WHERE id = old.challenge), 'run') FROM (
        SELECT old.id AS id
        UNION SELECT id FROM games WHERE run = old.id
        UNION SELECT reveal FROM games WHERE run = old.id
    );
    DELETE FROM deleted WHERE rowid <= (SELECT max(rowid) FROM deleted) - 500000;
END;
COMMIT;
