-- How many distinct words it takes, on average, to set this many of a sketch's 1,024 bits.
create or replace macro words_in_sketch(word_bits) as -1025 * ln(1 - bit_count(word_bits) / 1025)
