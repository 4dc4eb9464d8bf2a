-- Times are seconds since 1970, UTC.

-- Facts about this club's folder, such as the address that the daemon last listened on.
CREATE TABLE note (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;
