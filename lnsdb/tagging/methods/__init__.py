"""What songs are about (Choi, Lee, Hu and Downie 2016), on arrays.

Throughout, a row is a song and a column is a subject. Labels are a Boolean matrix, so a song may
have several subjects.
"""
