-- How many songs there are, and how many lack each name that they can be chosen by.
select count(*) as songs, count(*) - count(genre) as genre, count(*) - count(year) as year
from songs
