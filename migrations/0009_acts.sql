-- One name for one act or album, and the user's rulings on names and songs.

-- `folded` is a spelling's own key, and `key` that of the name under which it is shown, after joins and partings.
-- An album is its artist's, whose key is its `scope`. A row whose `folded` is NULL is folded at the next change.
alter table names add column scope varchar default '';
alter table names add column folded varchar;
alter table names add column songs bigint;

update names set folded = key where kind = 'artist';

insert into names (kind, spelling, key, tidied, rank, name, scope, songs)
select 'album', albums.spelling, albums.key, albums.tidied, albums.rank, albums.name, coalesce(artists.key, ''), count(*)
from songs
join names as albums on albums.kind = 'album' and albums.spelling = songs.album
left join names as artists on artists.kind = 'artist' and artists.spelling = songs.artist
group by all;

delete from names where kind <> 'artist' and songs is null;

-- A ruling is on two names, on a song, or on a doubt that it dismisses. Those that are not `by_user` keep a
-- release's names as they were published.
create table corrections (
    load_id integer not null,
    position bigint not null,
    action varchar not null,
    kind varchar not null,
    name varchar,
    other varchar,
    artist varchar,
    song_id bigint,
    by_user boolean not null
);

-- The spellings of genres that rulings touch.
create table ruled_genres (
    spelling varchar not null,
    key varchar not null,
    name varchar not null
);
