select count(*), sum(hash(attached))
from query_table($view) as attached
