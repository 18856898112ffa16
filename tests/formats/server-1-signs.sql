PRAGMA application_id = 1215131236;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE challenges (
    id TEXT PRIMARY KEY,
    results_key TEXT NOT NULL UNIQUE,
    used_on INTEGER NOT NULL,
    content TEXT NOT NULL
);
INSERT INTO "challenges" VALUES('xjcpte6lqlzw6vvx','nU3BStqjBBASvnudxQPnEg',739981,'{"title":"Scripts","language":"en","entries":[["\u0915\u093f\u0924\u093e\u092c","a book"],["\u0baa\u0bb3\u0bcd\u0bb3\u0bbf","a school"],["\u0e19\u0e49\u0e33\u0e41\u0e02\u0e47\u0e07","ice"]],"lives":6,"theme":"balloons","clues_shown":true}');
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
INSERT INTO "games" VALUES('7vK5M2T7GPDMvTruQfhdXw','UuJewIpPwRS1rHh2wMofNw',3,739981,'balloons','qPCyrDUm9vF1IxQvctMBMA',1,'["unfinished",["Z"],true]','{"list":{"name":"en-large","language":"en","letters":"abcdefghijklmnopqrstuvwxyz\u0915\u0924\u092c\u0baa\u0bb3\u0e02\u0e07\u0e19\u0e32\u0e41","withdrawn":[]},"played":{"lives":6,"opening":"_\u093f_\u093e_","moves":[{"guess":"\u0915","places":[0]},{"guess":"z","places":[]}],"secret":null},"private":{"setup":{"level":"custom","executioner":"simple","player":"human","seed":"41d1b28599d023a801275baeaff8421e","length":null,"secret":"\u0915\u093f\u0924\u093e\u092c","clue":"a book","tie_break":"fewest","mercy":null,"practice":false,"day":null},"hints":[{"turn":0,"kind":"clue","text":"Clue: a book"},{"turn":2,"kind":"letter","text":"The best letter is S."}],"assisted":true,"verdict":null,"proven":true}}');
INSERT INTO "games" VALUES('AgpU3wKwsvjPZRz18Q_OPA','oLHxdUC4F4dyjsukBSxnjA',3,739981,'balloons','Hp3qfHQ1QEgKqPFlyEELQg',1,'["won",[],false]','{"list":{"name":"en-large","language":"en","letters":"abcdefghijklmnopqrstuvwxyz\u0915\u0924\u092c\u0baa\u0bb3\u0e02\u0e07\u0e19\u0e32\u0e41","withdrawn":[]},"played":{"lives":6,"opening":"_\u093f_\u093e_","moves":[{"guess":"\u0915","places":[0]},{"guess":"\u0924","places":[2]},{"guess":"\u092c","places":[4]}],"secret":"\u0915\u093f\u0924\u093e\u092c"},"private":{"setup":{"level":"custom","executioner":"simple","player":"human","seed":"4ff81a092e48fcc843cf89c27e879647","length":null,"secret":"\u0915\u093f\u0924\u093e\u092c","clue":"a book","tie_break":"fewest","mercy":null,"practice":false,"day":null},"hints":[{"turn":0,"kind":"clue","text":"Clue: a book"}],"assisted":false,"verdict":null,"proven":true}}');
INSERT INTO "games" VALUES('UNw3YaYklzPTlKT_WnEpnw','ttPVBYTa3ysbVi8E4AL0xQ',0,739981,'balloons','Hp3qfHQ1QEgKqPFlyEELQg',2,'["unfinished",[],false]','{"list":{"name":"en-large","language":"en","letters":"abcdefghijklmnopqrstuvwxyz\u0915\u0924\u092c\u0baa\u0bb3\u0e02\u0e07\u0e19\u0e32\u0e41","withdrawn":[]},"played":{"lives":6,"opening":"__\u0bcd_\u0bbf","moves":[],"secret":null},"private":{"setup":{"level":"custom","executioner":"simple","player":"human","seed":"67c22b5546ff612c5ce9053ee0d9efac","length":null,"secret":"\u0baa\u0bb3\u0bcd\u0bb3\u0bbf","clue":"a school","tie_break":"fewest","mercy":null,"practice":false,"day":null},"hints":[{"turn":0,"kind":"clue","text":"Clue: a school"}],"assisted":false,"verdict":null,"proven":true}}');
INSERT INTO "games" VALUES('HeYcQranUn2dNqm5uvrTCQ','H3WrREq6_tR_DEyDhtNX0g',1,739981,'balloons','sw5ke6EB1utpuh1KzB5vLg',1,'["won",[],false]','{"list":{"name":"en-large","language":"en","letters":"abcdefghijklmnopqrstuvwxyz\u0915\u0924\u092c\u0baa\u0bb3\u0e02\u0e07\u0e19\u0e32\u0e41","withdrawn":[]},"played":{"lives":6,"opening":"_\u093f_\u093e_","moves":[{"guess":"\u0915\u093f\u0924\u093e\u092c","places":[0,2,4]}],"secret":"\u0915\u093f\u0924\u093e\u092c"},"private":{"setup":{"level":"custom","executioner":"simple","player":"human","seed":"467aaa308caa665a12014e78d0258998","length":null,"secret":"\u0915\u093f\u0924\u093e\u092c","clue":"a book","tie_break":"fewest","mercy":null,"practice":false,"day":null},"hints":[{"turn":0,"kind":"clue","text":"Clue: a book"}],"assisted":false,"verdict":null,"proven":true}}');
INSERT INTO "games" VALUES('pJvuSfUYjkd4ULHB7KUaMQ','2CApuzTuVjOYuVwH70jhgg',6,739981,'balloons','sw5ke6EB1utpuh1KzB5vLg',2,'["lost",["A","B","C","D","E","F"],false]','{"list":{"name":"en-large","language":"en","letters":"abcdefghijklmnopqrstuvwxyz\u0915\u0924\u092c\u0baa\u0bb3\u0e02\u0e07\u0e19\u0e32\u0e41","withdrawn":[]},"played":{"lives":6,"opening":"__\u0bcd_\u0bbf","moves":[{"guess":"a","places":[]},{"guess":"b","places":[]},{"guess":"c","places":[]},{"guess":"d","places":[]},{"guess":"e","places":[]},{"guess":"f","places":[]}],"secret":"\u0baa\u0bb3\u0bcd\u0bb3\u0bbf"},"private":{"setup":{"level":"custom","executioner":"simple","player":"human","seed":"2946b8bfd33f1c0912fa0bdb04104498","length":null,"secret":"\u0baa\u0bb3\u0bcd\u0bb3\u0bbf","clue":"a school","tie_break":"fewest","mercy":null,"practice":false,"day":null},"hints":[{"turn":0,"kind":"clue","text":"Clue: a school"}],"assisted":false,"verdict":null,"proven":true}}');
INSERT INTO "games" VALUES('wqfobFJHek-JUNUMGoOoaw','KWAQ4CSl28DZUjOc2WBxNA',1,739981,'balloons','sw5ke6EB1utpuh1KzB5vLg',3,'["unfinished",[],false]','{"list":{"name":"en-large","language":"en","letters":"abcdefghijklmnopqrstuvwxyz\u0915\u0924\u092c\u0baa\u0bb3\u0e02\u0e07\u0e19\u0e32\u0e41","withdrawn":[]},"played":{"lives":6,"opening":"_\u0e49\u0e4d___\u0e47_","moves":[{"guess":"\u0e19","places":[0]}],"secret":null},"private":{"setup":{"level":"custom","executioner":"simple","player":"human","seed":"870e3a6f2adfebbb685df38f5b20f8c5","length":null,"secret":"\u0e19\u0e49\u0e33\u0e41\u0e02\u0e47\u0e07","clue":"ice","tie_break":"fewest","mercy":null,"practice":false,"day":null},"hints":[{"turn":0,"kind":"clue","text":"Clue: ice"}],"assisted":false,"verdict":null,"proven":true}}');
CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    challenge TEXT NOT NULL REFERENCES challenges ON DELETE CASCADE,
    name TEXT NOT NULL
);
INSERT INTO "runs" VALUES('qPCyrDUm9vF1IxQvctMBMA','xjcpte6lqlzw6vvx','Ada');
INSERT INTO "runs" VALUES('Hp3qfHQ1QEgKqPFlyEELQg','xjcpte6lqlzw6vvx','Bob');
INSERT INTO "runs" VALUES('sw5ke6EB1utpuh1KzB5vLg','xjcpte6lqlzw6vvx','Cy');
CREATE INDEX runs_by_challenge ON runs (challenge);
CREATE INDEX games_by_age ON games (run, used_on);
COMMIT;
