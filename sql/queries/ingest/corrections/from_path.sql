select load_id from loads join sources using (load_id) where kind = 'corrections' and path = $path order by load_id
