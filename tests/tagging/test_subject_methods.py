from functools import partial

import numpy as np
import pytest
from scipy import sparse, stats
from sklearn.metrics import f1_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from lnsdb.meaning import unit
from lnsdb.tagging.methods import paper, ridge
from lnsdb.tagging.methods.calibration import calibrate, probabilities
from lnsdb.tagging.methods.features import Documents, count_terms, learn_weighting, stack
from lnsdb.tagging.methods.folds import balanced_draw, deal_folds, join_groups
from lnsdb.tagging.methods.fusion import learn_fusion
from lnsdb.tagging.methods.learning import Source, Training
from lnsdb.tagging.methods.metrics import choose, hits, paired_p, quality
from lnsdb.tagging.methods.validation import cross_validate

METHODS = {
    "paper": (partial(paper.classify, classifiers=list(paper.GRIDS)), "largest"),
    "best": (ridge.classify, "unit"),
}


def planted(songs=160, subjects=4, signal=0.6, seed=0):
    """Counts and embeddings that lean towards each song's subject, with descriptions that say nothing."""
    rng = np.random.default_rng(seed)
    labels = np.eye(subjects, dtype=bool)[np.arange(songs) % subjects]
    counts = rng.poisson(0.3 + signal * labels @ (rng.random((subjects, 80)) < 0.15))
    views = unit(rng.normal(1, 1, (songs, 2, 12)) + signal * (labels @ rng.normal(size=(subjects, 12)))[:, None])
    descriptions = Documents(sparse.csr_array((subjects, 80), dtype=int), rng.normal(size=(subjects, 2, 12)))
    return Source(Documents(sparse.csr_array(counts), views), descriptions), labels


def validate(source, labels, method, folds=None):
    classify, scaling = METHODS[method]
    groups, rng = np.arange(len(labels)), np.random.default_rng(0)
    folds = deal_folds(labels, groups, 3, rng) if folds is None else folds
    return cross_validate({"lyrics": source}, labels, groups, folds, classify=classify, scaling=scaling, rng=rng)


def training(source, labels, scaling="unit"):
    weighted = source.weighted(learn_weighting(source.songs.terms, scaling))
    folds = deal_folds(labels, np.arange(len(labels)), 5, np.random.default_rng(0))
    return Training(*weighted, labels, folds, True)


def test_weights_are_counts_over_the_largest_times_idf():
    columns = {}
    counts = count_terms([["a", "a", "a", "a", "b", "rare"], ["b", "b", "rare"], ["a"], []], columns, grow=True)
    weighting = learn_weighting(counts, "largest")
    assert [list(columns)[column] for column in weighting.columns] == ["a", "b"]
    weights = weighting.apply(Documents(counts, np.zeros((4, 0, 0)))).terms.toarray()
    assert weights == pytest.approx(np.log(2) * np.array([[1, 1 / 4], [0, 1], [1, 0], [0, 0]]))


def test_batches_stack_although_the_vocabulary_grew():
    columns = {}
    batches = [Documents(count_terms([text], columns, grow=True), np.zeros((1, 0, 0))) for text in ("aa", "ba")]
    assert stack(batches).terms.toarray().tolist() == [[2, 0], [1, 1]]
    assert count_terms(["bz"], columns, grow=False).toarray().tolist() == [[0, 1]]


@pytest.mark.parametrize("method", METHODS)
def test_planted_subjects_are_found_and_shuffled_ones_fall_to_chance(method):
    source, labels = planted()
    for scores in validate(source, labels, method).values():
        assert hits(scores, labels).mean() > 0.7
    shuffled = np.random.default_rng(1).permutation(labels)
    for scores in validate(source, shuffled, method).values():
        assert hits(scores, shuffled).mean() == pytest.approx(0.25, abs=0.1)
        assert scores.max(axis=1).mean() < 0.4


@pytest.mark.parametrize("method", METHODS)
def test_nothing_is_learned_from_the_test_fold(method):
    source, labels = planted(60, 3)
    folds = np.arange(60) // 30
    before = validate(source, labels, method, folds)
    # All of the first fold but song 0 gets other texts and other labels.
    other, _ = planted(60, 3, signal=3, seed=1)
    changed = (folds == 0) & (np.arange(60) > 0)
    counts = np.where(changed[:, None], other.songs.terms.toarray(), source.songs.terms.toarray())
    views = np.where(changed[:, None, None], other.songs.embeddings, source.songs.embeddings)
    relabelled = np.where(changed[:, None], np.roll(labels, 1, axis=1), labels)
    after = validate(source._replace(songs=Documents(sparse.csr_array(counts), views)), relabelled, method, folds)
    for run in before:
        assert after[run][0] == pytest.approx(before[run][0])
        assert after[run][-1] != pytest.approx(before[run][-1])


@pytest.mark.parametrize("subjects", [2, 4])
def test_the_grids_agree_with_scikit_learn(subjects):
    source, labels = planted(120, subjects, signal=0.3)
    terms = training(source, labels, "largest").songs.terms
    dense, classes = terms.toarray(), labels.argmax(axis=1)
    train, test = np.arange(90), np.arange(90, 120)
    lengths = (dense**2).sum(axis=1)
    fold = paper._Fold(terms, dense @ dense[train].T, lengths, labels[train])

    def ours(classifier, place):
        return list(paper.GRIDS[classifier](fold))[place](train, test)

    def mean_margins(**options):
        svm = SVC(decision_function_shape="ovo", **options).fit(dense[train], classes[train])
        margins = svm.decision_function(dense[test]).reshape(30, -1) * (-1 if subjects == 2 else 1)
        first, second = np.triu_indices(subjects, 1)
        means = margins @ (np.eye(subjects)[first] - np.eye(subjects)[second]) / (subjects - 1)
        means[np.arange(30), svm.predict(dense[test])] = means.max(axis=1)
        return means

    assert ours("linear_svm", 3) == pytest.approx(mean_margins(kernel="linear", C=paper.LINEAR_COSTS[3]), abs=0.01)
    gamma = paper.RBF_GAMMAS[-1] / lengths[train].mean()
    assert ours("rbf_svm", -1) == pytest.approx(mean_margins(C=paper.RBF_COSTS[-1], gamma=gamma), abs=0.01)
    bayes = MultinomialNB(alpha=paper.SMOOTHINGS[1]).fit(dense[train], classes[train])
    assert ours("naive_bayes", 1) == pytest.approx(bayes.predict_log_proba(dense[test]))
    knn = KNeighborsClassifier(paper.NEIGHBOURS[2], metric="cosine").fit(dense[train], classes[train])
    assert ours("knn", 2) == pytest.approx(knn.predict_proba(dense[test]))


def test_the_svm_as_term_weights_is_the_svm_that_was_validated():
    given = training(*planted(), "largest")
    model, _ = paper.fit_linear_svm(given)
    test = Documents(given.songs.terms[:20], np.zeros((20, 0, 0)))
    validated = paper.classify(given, test, classifiers=["linear_svm"])["linear_svm"].test
    # Only the score of the vote's winner may have been raised.
    losers = validated < validated.max(axis=1, keepdims=True)
    assert model.logits(test)[losers] == pytest.approx(validated[losers])


def test_held_out_residuals_equal_those_of_refitting():
    songs, _, labels, folds, _ = training(*planted(50))
    flat, targets = Documents(songs.terms, songs.embeddings[:, 0]), labels.astype(float)
    _, residuals = ridge._solve(flat, targets, folds)
    kernel = flat.embeddings @ flat.embeddings.T + ridge.TERM_WEIGHT * (songs.terms @ songs.terms.T).toarray()
    for fold in range(5):
        train, test = folds != fold, folds == fold
        duals = np.linalg.solve(kernel[train][:, train] + ridge.PENALTY * np.eye(train.sum()), targets[train])
        assert residuals[test] == pytest.approx(targets[test] - kernel[test][:, train] @ duals)


def test_best_is_calibrated_on_new_songs_whole_or_in_shards(monkeypatch):
    everything = training(*planted(2400, signal=0.25))
    first = np.arange(600)
    given = everything._replace(
        songs=everything.songs.take(first), labels=everything.labels[first], inner_folds=first // 4 % 5
    )
    results = []
    for shard_songs in (600, 300):
        monkeypatch.setattr(ridge, "SHARD_SONGS", shard_songs)
        logits = ridge.fit_ridge(given)[0].logits(everything.songs.take(np.arange(600, 2400)))
        results.append(quality(probabilities(logits, exclusive=True), everything.labels[600:]))
    whole, sharded = results
    assert 0.5 < whole.accuracy < 0.9
    assert sharded.accuracy == pytest.approx(whole.accuracy, abs=0.03)
    assert max(whole.calibration_error, sharded.calibration_error) < 0.08


def test_a_true_description_helps_when_labels_are_few():
    source, labels = planted(400, signal=0.3)
    means = np.tensordot(labels.T / 100, source.songs.embeddings, 1)
    accuracies = []
    for descriptions in (source.descriptions, source.descriptions._replace(embeddings=means)):
        everything = training(Source(source.songs, descriptions), labels)
        few = np.arange(24)
        given = everything._replace(songs=everything.songs.take(few), labels=labels[few], inner_folds=few // 4)
        accuracies.append(hits(ridge.fit_ridge(given)[0].logits(everything.songs), labels)[24:].mean())
    assert accuracies[1] > accuracies[0] + 0.05


@pytest.mark.parametrize("exclusive", [True, False])
def test_calibration_recovers_a_planted_slope(exclusive):
    rng = np.random.default_rng(0)
    scores, noise = rng.normal(size=(2, 4000, 3))
    truth = probabilities(2 * scores - 1, exclusive=exclusive)
    labels = rng.multinomial(1, truth).astype(bool) if exclusive else rng.random(truth.shape) < truth
    calibration = calibrate([scores, noise], labels, exclusive=exclusive)
    assert calibration.slopes == pytest.approx([2, 0], abs=0.12)
    assert probabilities(calibration.logits([scores, noise]), exclusive=exclusive) == pytest.approx(truth, abs=0.05)


def test_fusion_leans_on_the_source_that_knows():
    rng = np.random.default_rng(0)
    labels = np.eye(4, dtype=bool)[rng.integers(4, size=500)]
    knowing, guessing = (probabilities(rng.normal(size=(500, 4)) + lift * labels, exclusive=True) for lift in (1.5, 0))
    assert learn_fusion(guessing, knowing, labels=labels, exclusive=True).alpha >= 0.8
    assert learn_fusion(knowing, guessing, labels=labels, exclusive=True).alpha <= 0.2


def test_folds_are_stratified_seeded_and_keep_groups_whole():
    labels = np.eye(3, dtype=bool)[np.repeat([0, 1, 2], [100, 50, 20])]
    groups = np.r_[np.arange(30) // 3, np.arange(30, 170)]
    folds = deal_folds(labels, groups, 10, np.random.default_rng(0))
    assert all(labels[folds == fold].sum(axis=0).tolist() == [10, 5, 2] for fold in range(10))
    assert all(len(set(folds[groups == group])) == 1 for group in groups)
    assert (folds == deal_folds(labels, groups, 10, np.random.default_rng(0))).all()
    assert (folds != deal_folds(labels, groups, 10, np.random.default_rng(1))).any()


def test_groups_join_through_a_shared_song():
    joined = join_groups(np.array([7, 7, 8, 9]), np.array([1, 2, 2, 3]))
    assert joined[0] == joined[1] == joined[2] != joined[3]


def test_a_balanced_draw_skips_songs_with_two_subjects():
    labels = np.array([[1, 1]] * 20 + [[1, 0]] * 9 + [[0, 1]] * 3, bool)
    drawn = balanced_draw(labels, 3, np.random.default_rng(0))
    assert labels[drawn].sum(axis=0).tolist() == [3, 3]
    assert len(set(drawn)) == 6


def test_a_song_gets_its_near_best_subjects_or_none():
    scores = np.array([[0.6, 0.35, 0.05], [0.9, 0.3, 0.3], [0.1, 0.1, 0.1]])
    assert choose(scores, min_score=0.2).astype(int).tolist() == [[1, 1, 0], [1, 0, 0], [0, 0, 0]]
    assert choose(scores, most=1).sum() == 3


def test_metrics_agree_with_scikit_learn_and_scipy():
    rng = np.random.default_rng(0)
    classes = rng.choice(3, 200, p=[0.7, 0.2, 0.1])
    labels = np.eye(3, dtype=bool)[classes]
    scores = probabilities(rng.normal(size=(200, 3)) + labels, exclusive=True)
    assert quality(scores, labels).macro_f1 == pytest.approx(f1_score(classes, scores.argmax(axis=1), average="macro"))
    first, second = (rng.random((2, 200)) < [[0.6], [0.5]]).astype(float)
    assert paired_p(first, second) == pytest.approx(stats.ttest_rel(first, second).pvalue)
    assert paired_p(first, first) == 1
