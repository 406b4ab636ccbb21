-- One row per song in English, with what it is about as a vector of length 1.
with unpacked as (
    select
        song_id,
        step,
        flatten([[(eight >> shift) & 255 for shift in [0, 8, 16, 24, 32, 40, 48, 56]::ubigint[]] for eight in steps]) as bytes
    from stored_vectors
    anti join excluded_songs using (song_id)
    where step > 0
)

select song_id, [(xor(byte::integer, 128) - 128) * step for byte in bytes[:width]] as vector
from unpacked
cross join vector_settings
