-- Give the words that a release withheld their spellings, once a lyric shows them.
update words
set word = met.word
from met
where words.word_hash = met.word_hash and starts_with(words.word, $mark) and not starts_with(met.word, $mark)
