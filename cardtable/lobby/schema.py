"""The tables of the server's database. A change to them needs a new VERSION, and a migration.

A date is in seconds since 1970. An uptime is the other half of a Moment. Lists and dictionaries
are JSON.
"""

VERSION = 1
APPLICATION = int.from_bytes(b"card")
"""In the file's header, to tell it from another program's database."""

TABLES = """
-- uptime, version, command, web address, and the standings as far as they have been counted.
CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value
);

-- The row of someone who was put out or merged stays, since results and folders go by its id.
CREATE TABLE people (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    holds_name INTEGER NOT NULL,
    invited INTEGER NOT NULL,
    put_out INTEGER NOT NULL,
    merged_into TEXT NOT NULL,
    muted TEXT NOT NULL,
    news TEXT NOT NULL,
    seen_date REAL NOT NULL,
    seen_uptime REAL NOT NULL
);

CREATE TABLE credentials (
    id TEXT PRIMARY KEY,
    person TEXT NOT NULL,
    kind TEXT NOT NULL,
    label TEXT NOT NULL,
    was_listed INTEGER NOT NULL,
    used_date REAL NOT NULL
);

CREATE TABLE links (
    id TEXT PRIMARY KEY,
    person TEXT NOT NULL,
    made_date REAL NOT NULL,
    made_uptime REAL NOT NULL
);

-- Who is connected, for `cardtable status`. It means nothing unless a server is running.
CREATE TABLE presence (
    person TEXT PRIMARY KEY,
    doing TEXT NOT NULL
);

-- The record is compressed with zlib, and is NULL before the deal.
CREATE TABLE rooms (
    id TEXT PRIMARY KEY,
    code TEXT NOT NULL,
    game TEXT NOT NULL,
    options TEXT NOT NULL,
    terms TEXT NOT NULL,
    places TEXT NOT NULL,
    opener TEXT NOT NULL,
    sent_out TEXT NOT NULL,
    used_date REAL NOT NULL,
    used_uptime REAL NOT NULL,
    waiting TEXT NOT NULL,
    is_over INTEGER NOT NULL,
    is_unfiled INTEGER NOT NULL,
    record BLOB
);

CREATE TABLE messages (
    room TEXT NOT NULL,
    number INTEGER NOT NULL,
    person TEXT NOT NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    sent_date REAL NOT NULL,
    PRIMARY KEY (room, number)
);

-- The number of the last message that each person has seen.
CREATE TABLE read_marks (
    room TEXT NOT NULL,
    person TEXT NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (room, person)
);

-- Never pruned. A room's earlier games from format 1 are in its score, but not in the standings.
CREATE TABLE results (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    room TEXT,
    in_standings INTEGER NOT NULL,
    game TEXT NOT NULL,
    ended_date REAL NOT NULL,
    seats TEXT NOT NULL,
    teams TEXT NOT NULL,
    reason TEXT NOT NULL,
    loser TEXT NOT NULL,
    aids TEXT NOT NULL,
    stood_in TEXT NOT NULL,
    resigned TEXT NOT NULL
);
CREATE INDEX results_by_room ON results (room) WHERE room IS NOT NULL;

-- Finished records that are not yet in their players' folders.
CREATE TABLE deliveries (
    person TEXT NOT NULL,
    result TEXT NOT NULL,
    ended_date REAL NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (person, result)
);

-- The only table that `cardtable guests` writes. The server does what it says, now or at its start.
CREATE TABLE requests (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    deed TEXT NOT NULL,
    person TEXT NOT NULL,
    link TEXT NOT NULL,
    made_date REAL NOT NULL
);

-- The files of version 1.0 that have been read, so that a kill before they are moved is harmless.
CREATE TABLE imported (
    path TEXT PRIMARY KEY,
    digest TEXT NOT NULL,
    damage TEXT NOT NULL
);
"""
