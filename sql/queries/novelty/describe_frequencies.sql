-- The checksum is of the counts, not of their file, so a calibration outlives another saving of the same table.
insert into frequency_table
select $name, $documents, sha256($documents || string_agg(chr(10) || word || ' ' || document_count, '' order by word))
from frequencies
