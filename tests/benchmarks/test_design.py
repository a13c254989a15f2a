"""Can a classifier tell generated `40k-11` boards from the published ones by their traits?"""

import numpy as np
import pytest

from terrain_editor import api
from tests.benchmarks.traits import measure_traits
from tests.plain_boards import as_plain_board, count_shared_places, list_published_boards

pytest.importorskip("sklearn", reason="This benchmark needs the `benchmarks` extra.")

from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

FIRST_SEED = 700_000  # The generator was tuned on seeds under 10,000.
SETS = 6
CLASSIFIERS = {
    "logistic regression": make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)),
    "a random forest": RandomForestClassifier(50, max_depth=4, random_state=0),
}


def tabulate(boards):
    """The traits by board. They are rounded, or a scan's 4.003 in would be told from our 4."""
    return np.round(40 * np.array([list(measure_traits(board).values()) for board in boards])) / 40


def score(classifier, published, generated, repeats=4):
    """The percentage of boards that are told right when they are held out, a fifth at a time."""
    sorts = np.repeat([0, 1], len(published))
    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=repeats, random_state=0)
    return (
        100 * cross_val_score(classifier, np.vstack([published, generated]), sorts, cv=folds).mean()
    )


def score_sets(classifier, published, generated):
    """The score against each run of as many generated boards as there are published ones."""
    sets = np.split(generated, len(generated) // len(published))
    return [score(classifier, published, one) for one in sets]


def test_telling_generated_boards_from_published_ones(figures):
    published = list_published_boards()
    maps = [board.deployment for board in published]
    generated = [
        as_plain_board(api.generate(game="40k-11", deployment=deployment, seed=seed))
        for seed, deployment in enumerate(maps * SETS, FIRST_SEED)
    ]
    theirs, ours = map(tabulate, (published, generated))
    assert theirs.shape[1] >= 30
    assert np.isfinite(np.vstack([theirs, ours])).all()

    for name, classifier in CLASSIFIERS.items():
        scores = score_sets(classifier, theirs, ours)
        what = f"Told right by {name}, from {min(scores):.0f} to {max(scores):.0f} by set"
        figures.report(what, np.mean(scores), "%", "at most 65", ("chance", 50))

    spread = np.sqrt((theirs.var(axis=0) + ours.var(axis=0)) / 2).clip(1e-9)
    differences = (ours.mean(axis=0) - theirs.mean(axis=0)) / spread
    by_trait = zip(measure_traits(published[0]), differences, strict=True)
    for trait, difference in sorted(by_trait, key=lambda pair: -abs(pair[1]))[:5]:
        figures.report(f"Generated less published, {trait}", difference, "deviations")

    for name, boards in ("generated", generated), ("published", published):
        shared = [
            max(
                count_shared_places(board, other)
                for other in published
                if other is not board and other.deployment == board.deployment
            )
            for board in boards
        ]
        what = f"Areas that a {name} board shares with the nearest published one, at most"
        figures.report(f"{what} (mean {np.mean(shared):.1f})", max(shared), "of 16")
