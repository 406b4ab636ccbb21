-- A version that had no text comes back only if its bag of words is still there.
delete from restored
where not has_text and fingerprint is not null and lyric_id is null
returning since_load
