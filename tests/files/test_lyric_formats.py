import gzip

import pyarrow as pa
import pytest

from lnsdb.errors import LnsdbError

ONE, TWO = "We row the boat to you", "And it is all that I know"
UNO, DOS = "Remamos el barco hacia ti", "Y es todo lo que sé"
BOTH = f"{ONE}\n{TWO}"
TT = '<tt xmlns="http://www.w3.org/ns/ttml" xmlns:ttm="urn:m" xmlns:amll="urn:a">{}</tt>'
OPENLYRICS = (
    '<?xml version="1.0" encoding="latin-1"?><song xmlns="http://openlyrics.info/namespace/2009/song">{}</song>'
)
ASS = "[Script Info]\nTitle: Default Aegisub file\nScriptType: v4.00+\n\n[V4+ Styles]\n\n[Events]\n"

FILES = {
    "a.srt": f"1\n00:00:01,000 --> 00:00:02,000\n{{\\an8}}<i>{ONE}</i>\n\n2\n00:00:03,000 --> 00:00:04,000\n{TWO}\n",
    "bilingual.srt": f"1\n0:00:01,000 --> 0:00:02,000\n{ONE}\n{UNO}\n\n2\n0:00:03,000 --> 0:00:04,000\n{TWO}\n{DOS}\n",
    "a.vtt": "WEBVTT\n\nSTYLE\n::cue { color: red }\n\nfirst\n00:01.000 --> 00:02.000\n"
    "<v Ada>We <00:01.200>row <00:01.400>the boat to you\n\nNOTE check\nthis\n\n"
    f"second cue\n00:03.000 --> 00:04.000 line:0\n{TWO}\n",
    "rolling.vtt": f"WEBVTT\n\n00:01.000 --> 00:02.000\n \n{ONE}\n\n00:02.000 --> 00:02.010\n{ONE}\n \n\n"
    f"00:02.010 --> 00:04.000\n{ONE}\n{TWO}\n\n00:04.000 --> 00:04.010\n{TWO}\n \n",
    "a.ass": f"{ASS}Comment: 0,0:00:00.00,0:00:01.00,A,,0,0,0,,timed by Bo\n"
    f"Dialogue: 0,0:00:03.00,0:00:04.00,A,,0,0,0,,{TWO}\nDialogue: 1,0:00:03.00,0:00:04.00,A,,0,0,0,,{TWO}\n"
    "Dialogue: 0,0:00:01.00,0:00:02.00,A,,0,0,0,,{\\p1}m 0 0 l 9 9\n"
    f"Dialogue: 0,0:00:01.00,0:00:02.00,A,,0,0,0,,{{\\k9}}{ONE}\n",
    "templated.ass": f"{ASS}Comment: 0,0:00:01.00,0:00:02.00,A,,0,0,0,karaoke,{ONE}\\N{TWO}\n"
    "Dialogue: 0,0:00:01.00,0:00:02.00,A,,0,0,0,fx,We\n",
    "a.ttml": TT.format(
        f'<body><div><p>{ONE}<span ttm:role="x-translation">{UNO}</span></p><p><span>And it is all</span>'
        '<span ttm:role="x-bg"><span>that I</span> <span>kn</span><span>ow</span></span></p></div></body>'
    ),
    "indented.ttml": TT.format(
        f"<body><div><p>\n <span>We r</span>\n <span>ow </span>\n <span>the boat to you</span>\n"
        f"<br/>{TWO}</p></div></body>"
    ),
    "languages.dfxp": TT.format(
        f'<body><div xml:lang="en"><p>{ONE}<br/>\n{TWO}</p></div><div xml:lang="es"><p>{UNO}</p></div></body>'
    ),
    "a.xml": OPENLYRICS.format(
        '<lyrics><verse name="v1" lang="en"><lines><comment>softly</comment>We r<chord name="G"/>ow the boat to you'
        f"</lines><lines><line>{TWO}</line></lines></verse>"
        f'<verse name="v1" lang="es"><lines>{UNO}</lines></verse></lyrics>'
    ),
    "duet.txt": "#TITLE:Moss\n#BPM:9\nP1\n: 0 1 -2 We \nF 1 1 0 r\n* 2 1 0 ~ow \nR 3 1 0 the boat to you\nP2\n"
    f"G 4 1 0 {TWO}\nE\n: 5 1 0 never\n",
    "padded.txt": f"#TITLE:Moss \n: 0 1 0 We r \n: 1 1 0 ow the boat to you \n- 2 \n: 3 1 0 {TWO} \n",
    "a.cho": "# typed by Bo\n{t:Moss}\n{c: slowly}\n{sot}\nplay this\n{eot}\n{start_of_verse: label='One'}\n"
    f"We r[G]ow the \\\n  <b>boat</b> [*rit.]to you\n{{end_of_verse}}\n{{define: G frets 3 2 0}}\n{TWO}\n",
    "a.rtf": "{\\rtf1\\ansi{\\fonttbl{\\f0 Arial;}}{\\info{\\author Bo}}" + f"{ONE}\\par {TWO}}}",
    "beets.txt": f"{ONE} / {UNO}\n{TWO} / {DOS}",
    "head.txt": f"Artist: Ada\nSong: Moss\nURL: x\n=====\n\n{BOTH}",
    "front.txt": f"---\nlayout: post\ntitle: 'Moss: Live'\n---\n{BOTH}",
    "songselect.txt": f"Moss\n\n{BOTH}\n\nAda Fen, Bo Reed\nCCLI Song #12\n© Reed Music\n",
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", FILES)
def test_only_the_sung_lines_are_read(name, line_end, save, read):
    [lyrics] = read(save(name, "\ufeff" + FILES[name].replace("\n", line_end)).parent, "lyrics")
    assert lyrics.strip().splitlines() == [ONE, TWO]


@pytest.mark.parametrize("name", ["a.srt", "a.vtt", "a.ass", "a.ttml", "a.rtf", "beets.txt"])
def test_a_format_is_known_by_its_text_in_any_file_and_in_a_cell(name, save, read):
    assert read(save("a.txt.gz", gzip.compress(FILES[name].encode())), "lyrics") == [BOTH]
    assert read(pa.table({"lyrics": [FILES[name], None, "la"]}), "lyrics") == [BOTH, None, "la"]


@pytest.mark.parametrize(
    "text",
    [
        "{title: Moss}\n{meta: artist Ada}\n{album: 'Fen'}\nla",
        "#TITLE:Moss\n#artist:Ada\n#ALBUM:Fen\n: 0 1 0 la\n",
        '+++\ntitle = "Moss"\nartist = ["Ada"]\nalbum = \'Fen\'\n+++\nla',
        "---\ntitle: Moss\nartists:\n  - Ada\nalbum: Fen\n---\nla",
        "Ada - Moss Lyrics\n====\nArtist: Ada\nAlbum: Fen\n\nla",
        "Moss\n====\n**Artist:** Ada\nAlbum : Fen\n\nla",
        TT.format(
            '<head><metadata><ttm:title>Moss</ttm:title><amll:meta key="artists" value="Ada"/>'
            '<amll:meta key="album" value="Fen"/></metadata></head><body><div><p>la</p></div></body>'
        ),
    ],
)
def test_stated_names_beat_the_file_name(text, save, read):
    assert read(save("Bo - 0412.txt", text), "artist title album lyrics") == [("Ada", "Moss", "Fen", "la")]


@pytest.mark.parametrize(
    "text",
    [
        f"{ONE} / {TWO}\n{TWO} / {ONE}",
        f"[00:01.00]{ONE}\n[00:01.00]{TWO}\n[00:02.00]{TWO}\n[00:02.00]{ONE}\n",
        f"Cold rain, black water / {ONE}\nBroken glass, smoke rising / {TWO}",
        f"[00:01.00]Cold rain, black water\n[00:01.00]{ONE}\n[00:02.00]Broken glass\n[00:02.00]{TWO}\n",
        f"Shoobie / {ONE}\nShoobie / {TWO}",
        f"{{chorus}}\n#1 in your heart\n{BOTH}",
        f"Chorus\n------\n{BOTH}\n\nVerse 2\n------\n{BOTH}",
        f"== Verse 1 ==\n{BOTH}\n{BOTH}\n== Chorus ==\n{BOTH}\n{BOTH}",
        f"{BOTH}\nSong: the one you sang\n{BOTH}\nEnd of song\nla",
        f"Artist: Ada Song: Moss {ONE * 9}",
        f"# Strophe 1\n{BOTH}\n{BOTH}\n# Strophe 2\n{BOTH}\n{BOTH}",
        f"**Spoken**\n{BOTH}\n{BOTH}\n**Sung**\n{BOTH}\n{BOTH}",
        f"Lyrics\n------\n{BOTH}",
        f"{BOTH}\n{BOTH}\n[End of song]\nTyped by Bo",
        f"<tt>{BOTH}</tt>",
        f"<i>{ONE}</i>\n{TWO}",
    ],
)
def test_what_only_looks_like_a_format_is_one_plain_lyric(text, save, read):
    assert read(save("Moss.txt", text), "title lyrics") == [("Moss", text)]


@pytest.mark.parametrize(("sung", "translated"), [((ONE, TWO), (UNO, DOS)), ((UNO, DOS), (ONE, TWO))])
@pytest.mark.parametrize("stamp", ["[00:0{0}.500]", "[00:0{1}.50]"], ids=["more digits", "the next line's"])
def test_a_translation_may_have_another_stamp(sung, translated, stamp, save, read):
    originals = [f"[00:0{at}.50]{sung[at % 2]}\n" for at in range(6)]
    text = "".join(f"{line}{stamp.format(at, at + 1)}{translated[at % 2]}\n" for at, line in enumerate(originals))
    assert read(save("a.lrc", text), "lyrics") == ["".join(originals)]


@pytest.mark.parametrize("head", ["Artist: Unknown Artist\nTitle: Track 01", "Ada - Moss\n====="])
def test_a_head_that_adds_nothing_leaves_the_file_name(head, save, read):
    assert read(save("Ada - Moss.txt", f"{head}\n{BOTH}"), "artist title lyrics") == [("Ada", "Moss", BOTH)]


def test_the_first_of_two_languages_is_the_original(save, read):
    text = f"[00:01.00]{UNO}\n[00:02.00]{DOS}\n[00:01.00]{ONE}\n[00:02.00]{TWO}\n"
    assert read(save("a.lrc", text), "lyrics") == [f"[00:01.00]{UNO}\n[00:02.00]{DOS}\n"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", "X:1\nT:Moss\nK:G\nGABc|\nw: la", "ABC notation"),
        ("a.txt", '\\version "2.24"\n{ c d }', "LilyPond"),
        ("a.txt", "{10}{20}la", "MicroDVD"),
        ("a.xml", '<?xml version="1.0"?>\n<!DOCTYPE score-partwise>\n<score-partwise/>', "MusicXML"),
        ("Moss", '<?xml version="1.0"?><song><lyrics>la</lyrics></song>', "XML other than"),
        ("a.srt", "1\n00:01 --> 00:02\nla\n", "not valid SubRip"),
        ("a.yrc", "[100,200](100,20,0)la", "NetEase"),
        ("a.docx", "PK\3\4", "word processor"),
        ("a.ttml", TT.format("<body>"), "not valid TTML"),
        ("a.ttml", '<!DOCTYPE tt [<!ENTITY a "b">]>' + TT.format("&a;"), "defines entities"),
    ],
)
def test_a_format_that_is_not_read_is_refused_by_name(name, text, cause, save, read):
    with pytest.raises(LnsdbError, match=cause):
        read(save(name, text))


def test_markup_may_pass_the_limit_of_a_lyric(save, read):
    assert read(save("a.ttml", TT.format(f"<body><div><p>la</p>{' ' * 2**21}</div></body>")), "lyrics") == ["la"]


VERSES = f"{BOTH}\n{BOTH}"


@pytest.mark.parametrize(
    ("song", "titles"),
    [
        ("[Track 1: {}]\n{}\n\n", ["Moss", "Fen"]),
        ("=== {} ===\n{}\n", ["Moss", "Fen"]),
        ("# {}\n\n{}\n\n", ["Moss", "Fen"]),
        ("{}\n=====\n{}\n\n", ["Moss", "Fen"]),
        ("Artist: Ada\nTitle: {}\n\n{}\n", ["Moss", "Fen"]),
        ("{{title: {}}}\n{}\n{{new_song}}\n", ["Moss", "Fen"]),
        ("3 Contributors{} Lyrics\n{}\n", ["Moss", "Fen"]),
        ("<|startoftext|>{1}<|endoftext|>", [None, None]),
        ("[ti:{}]\n[ar:Ada]\n{}\n", ["Moss", "Fen"]),
        ("{1}\n[END OF SONG]\n", [None, None]),
    ],
)
def test_many_songs_in_one_file(song, titles, save, read):
    songs = read(save("all.txt", song.format("Moss", VERSES) + song.format("Fen", VERSES)))
    assert [(song["position"], song["title"]) for song in songs] == list(enumerate(titles, 1))
    assert all(song["lyrics"].endswith(VERSES) and song["lyrics"].count(ONE) == 2 for song in songs)


@pytest.mark.parametrize("heading", ["[Song 1: {}]", "Title: {}"])
@pytest.mark.parametrize("is_rtf", [False, True])
def test_an_artist_above_the_first_song_holds_for_all(heading, is_rtf, save, read):
    text = "Artist: Ada\n\n" + "".join(f"{heading.format(title)}\n{VERSES}\n\n" for title in ("Moss", "Fen"))
    text = "{\\rtf1 " + text.replace("\n", "\\par ") + "}" if is_rtf else text
    assert read(save("a.txt", text), "artist title lyrics") == [("Ada", "Moss", VERSES), ("Ada", "Fen", VERSES)]


def test_a_title_may_start_as_a_section_does(save, read):
    titles = ["Party Boat", "Bridge of Reeds", "All I Know"]
    assert read(save("a.txt", "".join(f"# {title}\n{VERSES}\n" for title in titles)), "title") == titles


def test_a_split_is_told_where_the_file_is_named_as_one_song(save, read):
    assert len(read(save("Ada - Moss.txt", f"# Ada\n{VERSES}\n# Bo\n{VERSES}"))) == 2
    assert "were split" in read.reader.notes[0]
    assert len(read(save("Ada - Moss.txt", f"[Ada]\n{VERSES}\n[Bo]\n{VERSES}"))) == 1


def test_bare_rules_part_songs_only_if_they_are_long(save, read):
    assert len(read(save("a.txt", "\n-----\n".join([VERSES * 5] * 20)))) == 20
    assert len(read(save("a.txt", "\n-----\n".join([VERSES] * 3)))) == 1
    assert "may hold several" in read.reader.notes[0]


def test_a_file_of_many_songs_may_be_of_any_size(save, read):
    text = "".join(f"[Song {number}: Moss {number}]\n{VERSES * 20}\n\n" for number in range(3000))
    assert read(save("a.txt", text), "title lyrics") == [(f"Moss {number}", VERSES * 20) for number in range(3000)]


def test_songs_of_one_file_are_corrected_by_a_sync(db, save):
    path = save("a.txt", f"[Song 1: Moss]\n{ONE}\n[Song 2: Fen]\n{TWO}\n[Song 3: Reed]\n{UNO}")
    db.sync(path)
    done = db.sync(save("a.txt", f"[Song 1: Fen]\n{TWO} now\n[Song 2: Reed]\n{UNO}\n[Song 3: Peat]\n{DOS}"))
    assert (done.added, done.changed, done.removed) == (1, 1, 1)
    assert db.sql("select song_id from song_scores where title = 'Fen'").fetchall() == [(2,)]


def test_a_number_is_a_track_among_other_tracks(tmp_path, save, read):
    for name in ("album/09 Moss.lrc", "album/10 Fen.lrc", "mix/99 Herons.txt", "mix/50 Reeds - Moss.txt"):
        save(name, "la")
    assert read(tmp_path, "artist title") == [(None, "Moss"), (None, "Fen"), ("50 Reeds", "Moss"), (None, "99 Herons")]
    assert read(tmp_path / "album/10 Fen.lrc", "title extra") == [("Fen", {"track": "10"})]


@pytest.mark.parametrize(
    "folder",
    [
        {"01 Intro": (None, "Intro"), "50 Reeds - Moss": ("50 Reeds", "Moss")},
        {"2 Owls - Moss": ("2 Owls", "Moss"), "3 Herons - Fen": ("3 Herons", "Fen")},
        {"1 Moss": (None, "Moss"), "2 Fen": (None, "Fen"), "3 Peat": (None, "Peat"), "99 Owls": (None, "99 Owls")},
    ],
)
def test_a_number_that_the_tracks_do_not_reach_is_part_of_a_name(folder, tmp_path, save, read):
    for name in folder:
        save(f"{name}.txt", "la")
    assert read(tmp_path, "artist title") == list(folder.values())


@pytest.mark.parametrize("form", ["== {} ==", "# {}", "{}\n-----"])
@pytest.mark.parametrize(
    ("name", "singers"),
    [
        ("Moss", ["Maria", "Kevin Finch"]),
        ("Moss", ["Ada", "Bo", "Both"]),
        ("Moss", ["Big Heron", "Wren", "Big Heron & Wren"]),
        ("Big Heron feat. Wren - Moss", ["Big Heron", "Wren"]),
    ],
)
def test_headings_that_name_singers_part_no_songs(form, name, singers, save, read):
    verse = "we row\nwe sail\nwe swim"
    text = "\n\n".join(f"{form.format(singer)}\n{verse}" for singer in singers)
    expected = "\n\n".join(f"[{singer}]\n{verse}" for singer in singers)
    assert read(save(f"{name}.txt", text), "title lyrics") == [("Moss", expected)]


def test_songs_that_are_named_after_people_stay_apart(save, read):
    text = "\n\n".join(f"# {name}\noh {name}\nwe sail\nwe swim" for name in ("Maria", "Kevin"))
    assert read(save("a.txt", text), "title") == ["Maria", "Kevin"]


@pytest.mark.parametrize(
    ("head", "is_title"),
    [
        ("We row the boat to the fen\n-----", False),
        ("We row away,\n=====", False),
        ("We row away\n***", False),
        ("We row away\n=====", True),
        ("We Row the Boat to the Fen\n-----", True),
        ("We row the boat to the fen\n" + "-" * 26, True),
        ("We row the boat to the fen\n" + "=" * 60, True),
    ],
)
def test_a_sung_line_above_a_rule_is_no_title(head, is_title, save, read):
    [(title, lyrics)] = read(save("Moss.txt", f"{head}\nwe sail\n***\nwe swim"), "title lyrics")
    line = head.partition("\n")[0]
    assert (title, line in lyrics) == ((line, False) if is_title else ("Moss", True))
