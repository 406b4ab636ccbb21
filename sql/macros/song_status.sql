-- 'scored', or why a song has no LNS.
create or replace macro song_status(not_a_lyric, words, rejection, lns) as
    case
        when not_a_lyric then 'not_a_lyric'
        when coalesce(words, 0) = 0 then 'empty'
        when rejection is not null then rejection
        when lns is null then 'uncalibrated'
        else 'scored'
    end
