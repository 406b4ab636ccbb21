-- What songs are about: the user's labels and interpretations, the model, its tags, and evaluations.

create table subject_labels (
    load_id integer not null,
    song_id bigint not null,
    subject varchar not null
);

create table interpretations (
    load_id integer not null,
    position bigint not null,
    song_id bigint not null,
    interpretation varchar not null,
    rating double
);

-- song_id is a song that had the text, so that removing that song removes its embedding.
create table embeddings (
    encoder varchar not null,
    passage_hash ubigint not null,
    song_id bigint not null,
    components smallint[] not null
);

create table subject_model (
    recipe json not null,
    encoder varchar,
    subjects varchar[] not null,
    is_exclusive boolean not null,
    fusion struct(alpha double, slope double, "offset" double),
    min_score double not null,
    top integer not null,
    digest varchar not null
);

create table subject_model_sources (
    source varchar not null,
    bias double[] not null,
    embedding_weights double[][][] not null
);

create table subject_model_terms (
    source varchar not null,
    term varchar not null,
    idf double not null,
    weights float[] not null
);

create table subject_tags (
    song_id bigint not null,
    inputs_hash ubigint not null,
    subjects varchar[] not null,
    scores double[] not null
);

create table subject_evaluations (
    method varchar not null,
    evaluated_at timestamp not null,
    lnsdb_version varchar not null,
    options json not null
);

create table subject_accuracies (
    method varchar not null,
    classifier varchar not null,
    source varchar not null,
    accuracy double not null,
    macro_f1 double not null,
    average_precision double not null,
    calibration_error double not null,
    songs integer not null,
    subjects integer not null
);

create table subject_predictions (
    method varchar not null,
    classifier varchar not null,
    source varchar not null,
    seed bigint not null,
    fold integer not null,
    song_id bigint not null,
    subjects varchar[] not null,
    predicted varchar not null,
    score double not null
);

create table subject_tests (
    method varchar not null,
    classifier varchar not null,
    source varchar not null,
    other_source varchar not null,
    difference double not null,
    p double not null
);

create table subject_terms (
    method varchar not null,
    source varchar not null,
    subject varchar not null,
    rank integer not null,
    term varchar not null,
    weight double not null
);

create table subject_sweeps (
    method varchar not null,
    classifier varchar not null,
    parameter varchar not null,
    value double not null,
    accuracy double not null
);
