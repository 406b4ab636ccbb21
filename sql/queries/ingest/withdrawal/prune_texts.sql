delete from earlier_texts
where not exists (
    from earlier_versions
    where earlier_versions.song_id = earlier_texts.song_id
        and earlier_versions.text_hash is not distinct from earlier_texts.text_hash
        and has_text
)
