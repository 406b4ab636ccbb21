select record_id
from records
anti join supplies using (record_id)
