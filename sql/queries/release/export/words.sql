-- One row per word of the released lyrics, with its frequencies in the reference corpus and in this one.
select
    release_id as word_id,
    release_words.word,
    word_hash,
    in_dictionary,
    document_count,
    word_count,
    idf,
    corpus_lyrics,
    corpus_count,
    idf(nullif(corpus_lyrics, 0), (select count(*) from lyric_scores)) as corpus_idf
from release_words
left join word_idfs on word_idfs.word = stored_word
order by release_id
