-- The inverse document frequency of a word found in document_count of documents (section 3.1).
create or replace macro idf(document_count, documents) as log10(documents / document_count)
