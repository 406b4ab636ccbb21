insert into measure_settings (mtld_threshold, mattr_window, hdd_draws, coverage, artist_words)
values ($mtld_threshold, $mattr_window, $hdd_draws, $coverage, $artist_words)
