select record_id
from known
anti join placed using (record_id)
where home is not null
