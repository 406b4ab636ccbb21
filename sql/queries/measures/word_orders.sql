select song_id, packed
from word_orders
join wanted on word_orders.rowid = wanted.order_row
