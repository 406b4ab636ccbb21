-- One row: how the scores were made. It names no file, and no time, so that the same data gives the same release.
select
    (select rules_version from cleaning_rules) as rules_version,
    (
        select {'name': if(name = 'SUBTLEX-US', name, 'own'), 'documents': documents, 'sha256': frequencies_sha256}
        from frequency_table
    ) as frequencies,
    (
        select {
            'name': if(name = 'reference', name, 'own'),
            'lyrics': lyrics,
            'draws': draws,
            'seed': seed,
            'corpus_sha256': corpus_sha256,
            'lnsdb_version': lnsdb_version
        }
        from calibrations
        where active
    ) as calibration,
    (
        select {
            'mtld_threshold': mtld_threshold,
            'mattr_window': mattr_window,
            'hdd_draws': hdd_draws,
            'coverage': coverage,
            'artist_words': artist_words
        }
        from measure_settings
        where exists (from song_measures)
    ) as measures,
    (
        select {'method': recipe ->> 'method', 'fingerprint': encoder, 'min_score': min_score, 'top': top}
        from subject_model
        where exists (from current_tags semi join (from tags where not is_released) using (song_id))
    ) as subjects
