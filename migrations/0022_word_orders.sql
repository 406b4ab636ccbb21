-- The order of a text's cleaned words, as lnsdb/text/word_order.py packs it, so that `measure` need not clean it again.
-- A text may have no row, or several equal ones.
create table word_orders (
    text_hash ubigint not null,
    packed blob not null using compression zstd
);
