"""Invented songs whose names and words try to be markup, formulas or SQL."""

ARTIST = '<b>O\'Bold</b> & "Sons"/?#'
GENRE = "</option><i>it's"
TITLES = [
    "</title></a><script>document.title = 'run'</script>",
    '"><img src=missing.png onerror="document.title = \'run\'">',
    "=HYPERLINK(1) {{ 7 * 7 }} &amp;",
    "W" * 120,
    "Shit Weather",
    "Sin Palabras",
]
LYRICS = [
    "The ferry leaves the harbour while cormorants are sleeping\n<script>alert(1)</script> over seven rusted anchors",
    "We drive along the highway to a city far away\n</textarea></p> a suitcase and a ticket for the train",
    "My mother baked a cake for every birthday in the spring\nand children gathered in the garden just to sing",
    "A lantern in the window and a letter on the stair\n"
    + "Oh" * 80
    + " nobody remembers who it was that left it there",
    "This shit weather keeps on falling on my old car\nI have waited here since morning and I cannot see a star",
    "Camino por la calle cuando llega la mañana\nquiero ver tus ojos verdes detrás de aquella ventana",
]
SONGS = [
    {
        "artist": ARTIST,
        "title": title,
        "album": "<u>One",
        "year": 1990 + at,
        "genre": GENRE,
        "lyrics": lyrics,
        "path": f"{at}.mp3",
    }
    for at, (title, lyrics) in enumerate(zip(TITLES, LYRICS, strict=True))
]
# They are loaded after the sample's 41.
MARKUP, TRAVEL, FORMULA, LONG, EXPLICIT, SPANISH = range(42, 48)
