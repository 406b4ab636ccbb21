-- Hide the charts whose entries would give away omitted names.
create temp table charts as
from charts
where not $omits_artists and not ($omits_titles and level = 'song')
