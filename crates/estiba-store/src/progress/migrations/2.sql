-- The symbols that the player named for a file's boards, as --symbols takes them.
ALTER TABLE sources ADD COLUMN symbols TEXT NOT NULL DEFAULT '';

-- Whose a win is, and when it was made, in UTC. Until now only imported solutions had a name.
ALTER TABLE solutions ADD COLUMN origin TEXT NOT NULL DEFAULT 'played';
ALTER TABLE solutions ADD COLUMN date TEXT;
UPDATE solutions SET origin = 'imported' WHERE name != '';
ALTER TABLE runs ADD COLUMN origin TEXT NOT NULL DEFAULT 'played';
ALTER TABLE runs ADD COLUMN date TEXT;

-- Unfinished games besides the one to resume, oldest first.
CREATE TABLE earlier_games (
    level TEXT NOT NULL REFERENCES levels (id),
    game TEXT NOT NULL
) STRICT;
CREATE INDEX earlier_games_of_level ON earlier_games (level);

-- Sets and skins that were pasted or dropped, and so have no file of their own.
CREATE TABLE files (
    name TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    bytes BLOB NOT NULL,
    symbols TEXT NOT NULL
) STRICT;

-- A browser's nicknames on sites, from its backups, so that the next backup has them too.
CREATE TABLE identities (
    token TEXT PRIMARY KEY,
    site TEXT NOT NULL
) STRICT;
