-- A request that came with a key and was carried out, kept for a day so that a repeat does nothing.
CREATE TABLE request_key (
    hash TEXT PRIMARY KEY, -- of the key and whose it is; the key is not stored
    member INTEGER REFERENCES member ON DELETE CASCADE, -- NULL on a route that is open to anyone
    request TEXT NOT NULL, -- a hash of the request, to tell a repeat from another request
    made INTEGER NOT NULL, -- the id of what the action made, or 0
    -- These two are encrypted with the key and the asker's session or token, which are not stored.
    -- They may name any member, so every erasure sets them to NULL.
    outcome TEXT, -- what the action handed to its answer, as a JSON object
    answer TEXT, -- the JSON that a program got
    created INTEGER NOT NULL
) STRICT;
CREATE INDEX request_key_by_age ON request_key (created);
