select name, (select count(*) from frequencies) as words, documents, frequencies_sha256
from frequency_table
