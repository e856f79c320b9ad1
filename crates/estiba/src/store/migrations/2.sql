-- The symbols that the player named for a file's boards, as --symbols takes them.
ALTER TABLE sources ADD COLUMN symbols TEXT NOT NULL DEFAULT '';
