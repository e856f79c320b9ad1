-- Only its key makes a submission a retry. Many people share an address.
ALTER TABLE sets DROP COLUMN retry_client;

-- The owner turned down the last replacement, and the set stayed as it was.
ALTER TABLE sets ADD COLUMN replacement_rejected INTEGER NOT NULL DEFAULT 0;
UPDATE sets SET replacement_rejected = 1 WHERE status = 'published' AND reason IS NOT NULL;

-- When the set first went online, for the feed.
ALTER TABLE sets ADD COLUMN published INTEGER;
UPDATE sets SET published = created WHERE status IN ('published', 'unpublished');
CREATE INDEX sets_by_publication ON sets (published);

-- What the author was warned of: JSON, with a list of sentences for each language.
ALTER TABLE revisions ADD COLUMN warnings TEXT NOT NULL DEFAULT '{}';

-- While this row is there, the files may hold what was withdrawn. The site then erases that.
INSERT INTO settings SELECT 'erasure', x'' WHERE EXISTS (SELECT 1 FROM sets);
INSERT INTO search (search, rank) VALUES ('secure-delete', 1);
INSERT INTO search (search) VALUES ('rebuild');
