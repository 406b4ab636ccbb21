-- How many of the release's words, and of the frequency table's, are not spelled out.
select
    (select count(*) from release_words where word is null),
    (select count(*) from frequencies anti join release_frequencies using (word))
