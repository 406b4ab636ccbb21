insert into measure_settings by name
select
    $mtld_threshold as mtld_threshold,
    $mattr_window as mattr_window,
    $hdd_draws as hdd_draws,
    $coverage as coverage,
    $artist_words as artist_words,
    measure_basis.*
from measure_basis
