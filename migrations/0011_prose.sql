-- Whether a song was loaded as prose on purpose, so that the page classifier leaves it alone.

alter table songs add column prose boolean default false;
alter table earlier_versions add column prose boolean default false;
