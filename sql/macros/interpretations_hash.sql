-- A checksum of one song's interpretations, in the order in which a model reads them.
create or replace macro interpretations_hash(interpretation, rating, load_id, place) as
    md5_number_lower(string_agg(interpretation, chr(31) order by rating desc nulls last, load_id, place))
