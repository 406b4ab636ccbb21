delete from word_orders
where not exists (from songs where songs.text_hash = word_orders.text_hash)
