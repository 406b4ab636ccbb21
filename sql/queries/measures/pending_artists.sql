-- Those of the artists who have no figure.
from artists
anti join measures_of_artists using (artist_key)
