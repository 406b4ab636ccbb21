-- A title's letters and digits, up to any note such as "(Live)" or "- Radio Edit".
create or replace macro bare_title(title) as
    regexp_replace(lower(strip_accents(title)), ' (?:[(\[]|[-–—] |f(?:ea)?t\.).*|[^\pL\pM\pN]', '', 'g')
