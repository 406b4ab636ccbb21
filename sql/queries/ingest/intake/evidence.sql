-- What the rules of identity compare, $of the incoming 'rows' or of the stored 'records' that they may be.
-- Evidence that is NULL matches nothing. `home` is the collection, among those being loaded, that a row is in.
with arriving as (
    select
        row_id, collection, home, file, path, sha256, position, first_record, is_whole_file, is_wanted,
        external_id, artist, title, album, year, genre, extra, lyric_id, has_text, text_hash,
        true as trusts_id,
        not $is_release as from_release
    from incoming
    join files using (source)
    where $of = 'rows'
),

holders as (
    select song_id, count(*) filter (not is_release) as sources
    from records
    group by song_id
),

stored as (
    select
        record_id, song_id,
        case when records.collection = $name then 0 when records.collection is null then homes.home end as home,
        file, path, sha256, position, first_record, position = 1 as is_whole_file,
        external_id, artist, title, album, year, genre, extra, lyric_id, text_hash,
        song_id in (select song_id from song_texts) as has_text,
        -- Ids that came from another column say nothing about these.
        id_header is null or not list_contains($not_ids::varchar[], id_header) as trusts_id,
        sources = 0 as from_release,
        sources > 1 as is_shared
    from records
    join songs using (song_id)
    join holders using (song_id)
    left join homes using (file)
    where $of = 'records'
),

both_sides as (
    from arriving
    union all by name
    from stored
    where home is not null
        or from_release
        or $is_release
        or external_id in (select external_id from incoming)
        or text_hash in (select text_hash from incoming)
        or lyric_id in (select lyric_id from incoming)
)

select
    row_id,
    record_id,
    song_id,
    collection,
    is_wanted,
    is_shared,
    home::bigint as home,
    -- Frames and standard input have no home, but one record will do for all their loads.
    coalesce(home::ubigint, if(regexp_matches(file, '^(<|-$)'), hash(file), null)) as owner,
    if(home is null, null, hash(both_sides.file)) as file,
    if(path like '<%' and coalesce(external_id, both_sides.title) is null, null, hash(path)) as path,
    if(sha256 is null, null, hash([sha256, both_sides.file[length(both_sides.path) + 1:]])) as edition,
    position,
    first_record,
    if(external_id is null or (home is not null and not trusts_id), null, hash(external_id)) as id,
    hash(external_id) as id_or_none,
    if(both_sides.artist is null, null, hash(lower(both_sides.artist))) as artist,
    if(both_sides.title is null, null, hash(lower(both_sides.title))) as title,
    hash([lower(both_sides.artist), lower(both_sides.title)]) as names_or_none,
    if(both_sides.title is null, null, names_or_none) as names,
    hash(lower(album)) as album_or_none,
    hash([both_sides.artist, both_sides.title, album, year::varchar, genre]) as description,
    lyric_id as lyric,
    coalesce(lyric_id, 0) as lyric_or_none,
    coalesce(if(has_text, text_hash, null), hash(lyric_id)) as text,
    hash([id_or_none, description, hash(extra), text]) as record,
    $name::varchar is not null as is_named,
    true as id_decides,
    -- Many albums have an "Intro", so a new file of one lyric is a new song unless the old file has gone.
    nullif(row_id is null or not is_whole_file or $is_sync, false) as names_decide,
    nullif(is_whole_file, false) as is_whole_file,
    nullif(both_sides.file like '<%', false) as is_frame,
    nullif(from_release, false) as from_release,
    nullif($is_release, false) as into_release,
    nullif(row_id is not null or both_sides.title is null, false) as may_lack_title,
    nullif(row_id is not null or both_sides.artist is null, false) as may_lack_artist
from both_sides
