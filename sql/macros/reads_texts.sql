-- Whether a method of finding subjects leaves out the songs that have a bag of words but no text.
create or replace macro reads_texts(method) as method in ('paper', 'best')
