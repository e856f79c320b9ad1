-- Version 1 of the progress store. Moves are LURD text, as in a SOK file.

-- Enough of each played level to export it without its file.
CREATE TABLE levels (
    id TEXT PRIMARY KEY,
    board TEXT NOT NULL, -- Rows joined by |. Empty for worlds and sealed levels.
    title TEXT,
    author TEXT,
    collection TEXT,
    file TEXT NOT NULL,
    number INTEGER NOT NULL,
    resume TEXT
) STRICT;

-- A solution with an empty name was played here, and stays only while it is a record.
CREATE TABLE solutions (
    level TEXT NOT NULL REFERENCES levels (id),
    name TEXT NOT NULL,
    notes TEXT NOT NULL,
    lurd TEXT NOT NULL,
    moves INTEGER NOT NULL,
    pushes INTEGER NOT NULL,
    box_lines INTEGER NOT NULL,
    box_changes INTEGER NOT NULL,
    pushing_sessions INTEGER NOT NULL,
    player_lines INTEGER NOT NULL
) STRICT;
CREATE INDEX solutions_of_level ON solutions (level);

CREATE TABLE snapshots (
    level TEXT NOT NULL REFERENCES levels (id),
    name TEXT NOT NULL,
    moves TEXT NOT NULL,
    PRIMARY KEY (level, name)
) STRICT;

-- The files and folders that the browser offers.
CREATE TABLE sources (
    path TEXT PRIMARY KEY,
    encoding TEXT
) STRICT;

-- The level last opened in each set. The highest turn is the last set played.
CREATE TABLE bookmarks (
    file TEXT PRIMARY KEY,
    number INTEGER NOT NULL,
    turn INTEGER NOT NULL
) STRICT;

-- The best win of each level of a world. A run is text, as in a .world file.
CREATE TABLE runs (
    level TEXT PRIMARY KEY REFERENCES levels (id),
    run TEXT NOT NULL,
    points INTEGER NOT NULL,
    moves INTEGER NOT NULL
) STRICT;

-- A game is known by a hash of the identities of its levels.
CREATE TABLE high_scores (
    game TEXT NOT NULL,
    title TEXT NOT NULL,
    score INTEGER NOT NULL,
    level INTEGER NOT NULL,
    won INTEGER NOT NULL,
    PRIMARY KEY (game, score, level, won)
) STRICT;
