-- Copies are found by a tag of their shape, which the site fills in when it starts.
ALTER TABLE levels RENAME COLUMN likeness TO shape;
CREATE INDEX levels_by_shape ON levels (shape, revision);
