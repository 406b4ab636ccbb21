select trimean(lns), quantile_cont(lns, [0, 0.25, 0.5, 0.75, 1])
from own_lyrics
