-- Hide what was worked out from songs that stay behind. Families start empty, to be grouped again.
create temp table lyric_statistics as from lyric_statistics semi join songs using (lyric_id);
create temp table lyric_sketches as from lyric_sketches semi join songs using (lyric_id);
create temp table lyric_links as from lyric_links limit 0;
create temp table lyric_families as from lyric_families limit 0
