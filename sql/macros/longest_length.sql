-- The most unique words that a calibration covers (section 4.2).
create or replace macro longest_length() as 275
