-- Times are seconds since 1970. Tokens are stored as their SHA-256.

CREATE TABLE settings (name TEXT PRIMARY KEY, value BLOB NOT NULL) STRICT;

CREATE TABLE sets (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    status TEXT NOT NULL
        CHECK (status IN ('pending', 'published', 'rejected', 'unpublished', 'withdrawn')),
    -- The owner's words to the author.
    reason TEXT,
    -- The owner turned it down, so not even an open site publishes it unseen.
    needs_review INTEGER NOT NULL DEFAULT 0,
    email TEXT,
    -- What tells a retry of its submission from a stranger with the same file.
    retry_key BLOB,
    retry_client BLOB,
    created INTEGER NOT NULL DEFAULT (unixepoch()),
    current INTEGER,
    -- A replacement that waits for review while `current` stays published.
    proposed INTEGER
) STRICT;
CREATE INDEX sets_by_status ON sets (status, number);

-- A retry cannot be told the first link again, so it is given another.
CREATE TABLE private_links (
    set_number INTEGER NOT NULL REFERENCES sets,
    token BLOB NOT NULL,
    PRIMARY KEY (set_number, token)
) STRICT, WITHOUT ROWID;

CREATE TABLE revisions (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    set_number INTEGER NOT NULL REFERENCES sets,
    digest BLOB NOT NULL,
    title TEXT,
    author TEXT,
    is_world INTEGER NOT NULL,
    levels INTEGER NOT NULL,
    created INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;
CREATE INDEX revisions_by_digest ON revisions (digest);
CREATE INDEX revisions_by_set ON revisions (set_number);

CREATE TABLE public_copies (
    revision INTEGER PRIMARY KEY REFERENCES revisions ON DELETE CASCADE,
    url TEXT,
    contact TEXT,
    notes TEXT NOT NULL,
    text TEXT NOT NULL
) STRICT;

-- The author's files as they came. No route reads them.
CREATE TABLE sources (
    revision INTEGER PRIMARY KEY REFERENCES revisions ON DELETE CASCADE,
    levels BLOB NOT NULL,
    solutions BLOB NOT NULL
) STRICT;

CREATE TABLE levels (
    revision INTEGER NOT NULL REFERENCES revisions ON DELETE CASCADE,
    number INTEGER NOT NULL,
    id TEXT NOT NULL,
    -- The identity of a stored level of which this is a turned or mirrored copy.
    likeness TEXT,
    title TEXT,
    -- Rows joined by |. A level of a world is read from its public copy instead.
    board TEXT,
    PRIMARY KEY (revision, number)
) STRICT;
CREATE INDEX levels_by_id ON levels (id, revision);

-- The published sets and no others. Every public route goes through this table.
CREATE TABLE catalogue (
    set_number INTEGER PRIMARY KEY REFERENCES sets,
    id TEXT NOT NULL UNIQUE,
    revision INTEGER NOT NULL UNIQUE,
    title TEXT,
    author TEXT,
    is_world INTEGER NOT NULL,
    levels INTEGER NOT NULL,
    created INTEGER NOT NULL
) STRICT;
CREATE INDEX catalogue_by_kind ON catalogue (is_world);
CREATE VIRTUAL TABLE search USING fts5 (words, tokenize = 'trigram remove_diacritics 1');

CREATE TABLE players (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    token BLOB NOT NULL,
    nickname TEXT NOT NULL,
    lowercase TEXT NOT NULL UNIQUE
) STRICT;

-- A player's best on each board of a level. Scores belong to a level's identity and not to a set.
CREATE TABLE scores (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    level TEXT NOT NULL,
    board TEXT NOT NULL CHECK (board IN ('moves', 'pushes', 'points')),
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    -- The order of the board, lowest first. The earlier score wins a tie.
    first INTEGER NOT NULL,
    second INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    pushes INTEGER NOT NULL,
    points INTEGER,
    created INTEGER NOT NULL DEFAULT (unixepoch()),
    solution TEXT NOT NULL,
    UNIQUE (player, level, board)
) STRICT;
CREATE INDEX scores_by_rank ON scores (level, board, first, second);
