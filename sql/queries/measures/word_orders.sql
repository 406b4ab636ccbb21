select song_id, packed
from word_orders
join wanted on word_orders.rowid = wanted.order_row
where word_orders.rowid between $first and $last
