update names
set key = regrouped.key, name = regrouped.name
from regrouped
where kind = $kind and names.scope = regrouped.scope and names.tidied = regrouped.tidied
