import copy
import itertools
import math
import pickle
import random

import numpy as np
import pytest

import exactwalk as ew

BOX = ew.Board.open(4, 5)
PLANE = ew.Board.plane()

# Each keyword, beside the flags that must mean the same.
SAME = [
    (dict(start=(1, 2), goal=(2, 0), steps=5), "--from 1,2 --to 2,0 --steps 5"),
    (
        dict(start="left", goal=["right", (0, 2)], steps=6, rule="no-touching", turns=range(1, 4)),
        "--from left --to right --to 0,2 --steps 6 --rule no-touching --turns 1..3",
    ),
    (
        dict(via=[(1, 1), ((0, 1), 1)], steps="..4", moves="king", order="nesw"),
        "--via 1,1 --via 0,1@1 --steps ..4 --moves king --order nesw",
    ),
    (
        dict(goal=(3, 3), steps=range(7), moves=[(1, 0), "R", (1, 1)], straight="..2"),
        "--to 3,3 --steps ..6 --moves D,R,[DR] --straight ..2",
    ),
    (
        dict(start=[(0, 0), (3, 4)], goal=(1, 1), steps=6, first_arrival=True, rule="no-u-turn"),
        "--from 0,0 --from 3,4 --to 1,1 --steps 6 --first-arrival --rule no-u-turn",
    ),
    (
        dict(goal=(0, 0), steps="all", rule="self-avoiding"),
        "--to 0,0 --steps all --rule self-avoiding",
    ),
]


@pytest.mark.parametrize(("keywords", "flags"), SAME)
def test_each_verb_agrees_with_the_program(program, keywords, flags):
    query = ew.Query(BOX, **keywords)
    names_starts = not isinstance(keywords.get("start", ()), tuple)

    def lines(verb):
        return program(f"{verb} --size 4x5 {flags}").stdout.splitlines()

    def spelt(walk):
        return "{},{} ".format(*walk.start) * names_starts + str(walk)

    walks = list(query.list())
    assert walks and list(map(spelt, walks)) == lines("list")
    assert [spelt(query.walk())] == lines("walk")
    varied = query.walks(3, seed=7)
    assert list(map(spelt, varied)) == lines("walk --seed 7 -n 3")
    assert query.walk(seed=8) == varied[1]
    assert list(map(spelt, query.sample(4, seed=1))) == lines("sample -n 4 --seed 1")
    assert [f"{r},{c} {spelt(walk)}" for (r, c), walk in query.reach().items()] == lines("reach")

    assert (query.count(), query.count(mod=7)) == (len(walks), len(walks) % 7)
    by_steps, by_cell = query.count(by="steps"), query.count(by="cell", mod=1000)
    assert by_steps == {steps: sum(w.steps == steps for w in walks) for steps in by_steps}
    assert sum(by_steps.values()) == len(walks)
    assert by_cell == {w.end: sum(other.end == w.end for other in walks) for w in walks}
    assert all(query.check(walk) and query.check(spelt(walk)) for walk in walks)
    assert query.number_of(walks[-1]) == len(walks) - 1
    assert list(query.list(skip=1, limit=2)) == walks[1:3]


def test_impossible_is_a_false_answer_with_a_reason():
    query = ew.Query(PLANE, goal=(2, 3), steps=6)
    answer = query.walk()
    assert not answer and answer.reason == "parity" and "5 or 7 would work" in answer.message
    assert (query.count(), list(query.list()), query.sample(3), query.walks(3)) == (0, [], [], [])
    assert query.reach() == {}
    assert query.check(answer) and query.check(" impossible\n")
    assert query.replace(steps=5).check(answer).reason == "possible"


def test_a_walk_of_no_steps_is_true():
    walk = ew.Query(PLANE, start=(-2, 3), steps=0).walk()
    assert walk and str(walk) == "" and walk.cells().tolist() == [[-2, 3]]


def test_a_verdict_names_the_first_bad_step():
    query = ew.Query(BOX, start=(1, 1), steps=3)
    verdict = query.check("U2 L")
    assert not verdict and (verdict.reason, verdict.step, verdict.cell) == ("off-board", 2, (-1, 1))
    assert query.check(ew.Walk("DDR", start=(0, 0))).reason == "not-a-start"
    assert query.number_of("UUL") is None
    for text in ["UX", "IMPOSSIBLE!"]:
        with pytest.raises(ValueError, match="column"):
            query.check(text)


def test_big_numbers_cross_both_ways_without_decimal_text():
    # Python refuses to read or write more than 4300 decimal digits.
    assert ew.Query(PLANE, goal=(0, 0), steps=20_000).count() == math.comb(20_000, 10_000) ** 2
    query = ew.Query(PLANE, steps=100)
    (last,) = query.list(skip=4**100 - 1)
    assert str(last) == "U" * 100 and query.number_of(last) == 4**100 - 1
    assert list(query.list(skip=10**5000)) == []


def test_a_long_walk_crosses_as_an_array():
    walk = ew.Query(PLANE, start=(5, -5), steps=1_000_000).walk(seed=1)
    cells, letters = walk.cells(), np.frombuffer(str(walk).encode(), "S1")
    assert (cells.dtype, cells.shape, cells.flags.writeable) == (np.int64, (1_000_001, 2), True)
    rows = (letters == b"D").astype(int) - (letters == b"U")
    cols = (letters == b"R").astype(int) - (letters == b"L")
    assert np.array_equal(np.diff(cells, axis=0), np.stack([rows, cols], axis=1))
    assert (tuple(cells[0]), tuple(cells[-1])) == ((5, -5), walk.end)
    assert len(repr(walk)) < 200 and pickle.loads(pickle.dumps(walk)) == walk


def test_a_walk_too_long_to_spell_out_is_refused():
    walk = ew.Query(BOX, goal=(3, 4), steps=10**18 - 1).walk()
    assert (walk.compact(), walk.end) == ("D3 R (LR)499999999999999996 R3", (3, 4))
    assert eval(repr(walk), vars(ew)) == walk == pickle.loads(pickle.dumps(walk))
    for spell in [str, ew.Walk.cells]:
        with pytest.raises(ValueError, match=r"Walk\.compact\(\)"):
            spell(walk)
        with pytest.raises(ew.Undecided, match="memory_limit"):
            spell(ew.Query(BOX, steps=10**6, memory_limit="1MB").walk())


def test_walks_compare_by_start_and_moves():
    same = [ew.Walk("RLRLRL"), ew.Walk("(RL)3"), ew.Walk("e(we)2w"), ew.Walk("0,0 R L (RL)2")]
    assert len(set(same)) == 1
    assert len({same[0], ew.Walk("(RL)3", start=(0, 1)), ew.Walk("(LR)3")}) == 3
    assert same[0] != "RLRLRL"
    with pytest.raises(ValueError, match="start"):
        ew.Walk("1,1 R", start=(0, 0))


def test_pickles_keep_the_letters_and_the_picture():
    query = ew.Query(ew.Board.parse("S.#\n..G"), steps=5, order="nesw", via=[(0, 1)])
    for original in [query, query.walk()]:
        for twin in [pickle.loads(pickle.dumps(original)), copy.deepcopy(original)]:
            assert (twin, hash(twin), str(twin)) == (original, hash(original), str(original))
            assert twin.svg() == original.svg()
    for answer in [query.reach(), query.check("n"), query.replace(steps=2).walk()]:
        assert pickle.loads(pickle.dumps(answer)) == answer


def test_cells_come_in_any_form_and_later_changes_do_not_matter():
    goals = [[0, 1], [1, 0]]
    query = ew.Query(BOX, start=(np.int8(0), np.uint64(0)), goal=goals, steps=np.int64(1))
    for same in [np.array(goals), iter(goals), {(0, 1), (1, 0)}, ("0,1", np.array([1, 0]))]:
        assert list(query.replace(goal=same).list()) == list(query.list())
    goals.pop()
    assert query.replace(start=np.zeros(2, int)).count() == 2
    assert query.replace(via=((0, 1), 1)).count() == query.replace(via=(0, 1)).count() == 1


def test_the_longest_walk():
    query = ew.Query(ew.Board.open(4, 4), start="any", rule="no-touching")
    assert query.walk(longest=True).steps == query.walk(longest=True, seed=3).steps == 10
    assert query.walk().steps == 0
    with pytest.raises(ew.Undecided) as stop:
        query.replace(board=ew.Board.open(30, 30), start=(0, 0), time_limit=0.3).walk(longest=True)
    twin = pickle.loads(pickle.dumps(stop.value))
    assert twin.reason == "time-limit" and twin.best.steps < twin.bound


def test_a_list_is_lazy_and_outlives_its_query():
    walks = ew.Query(ew.Board.open(9, 9), steps=40).list()
    assert [walk.steps for walk in itertools.islice(walks, 3)] == [40] * 3


def test_draws_without_a_seed_follow_the_random_module():
    query = ew.Query(PLANE, steps=50)
    random.seed(1)
    first, second = query.sample(), query.sample()
    random.seed(1)
    assert second != first == query.sample()


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        (dict(start=(9, 9)), ValueError, "9,9"),
        (dict(start=(0.0, 1)), TypeError, "start takes a cell"),
        (dict(start=(1, 2, 3)), TypeError, "start takes a cell"),
        (dict(start={1, 2}), TypeError, "no order"),
        (dict(goal=[]), ValueError, "goal must be one cell or more"),
        (dict(goal="middle"), ValueError, "goal: .* top, bottom"),
        (dict(goal=(0, 2**63)), ValueError, "goal must be within"),
        (dict(steps=-1), ValueError, "steps must be from 0"),
        (dict(steps=2.0), TypeError, "steps takes an int"),
        (dict(steps=range(0, 9, 2)), ValueError, "step is 1"),
        (dict(steps=range(0)), ValueError, "not empty"),
        (dict(steps="5.."), ValueError, r'steps="\.\.20"'),
        (dict(steps=2**64 - 1), ValueError, r"10\*\*18"),
        (dict(steps="all"), ValueError, 'rule="self-avoiding"'),
        (dict(rule="snake"), ValueError, "rule: the rules are"),
        (dict(moves=[(0, 65)]), ValueError, "moves: "),
        (dict(moves="king", rule="no-touching-corners"), ValueError, 'moves="king"'),
        (dict(time_limit=-1), ValueError, "time_limit"),
        (dict(memory_limit="lots"), ValueError, "memory_limit"),
    ],
)
def test_bad_input_names_its_keyword(keywords, error, words):
    with pytest.raises(error, match=words) as raised:
        ew.Query(BOX, **{"steps": 2, **keywords}).count()
    assert "--" not in str(raised.value)


@pytest.mark.parametrize(
    "call",
    [
        lambda query: query.replace(steps=10**18).count(),
        lambda query: query.sample(10**15),
        lambda query: query.walks(10**15),
        lambda query: query.replace(steps=500).reach(),
        lambda query: query.replace(board=BOX, steps="..10^6").count(by="steps", mod=2),
    ],
)
def test_results_are_held_to_the_memory_limit(call):
    with pytest.raises(ew.Undecided, match="raise `memory_limit`") as raised:
        call(ew.Query(PLANE, steps=5, memory_limit="1MB"))
    assert raised.value.reason == "memory-limit"


def test_tracks_go_back_into_their_level(tmp_path):
    level, tiles = tmp_path / "level.tmx", ",".join("1" * 81)
    text = f'<map tilewidth="8" tileheight="8"><layer width="9" height="9"><data>{tiles}</data></layer></map>'
    level.write_text(text)
    board = ew.Board.read(level, floor="1")
    query = ew.Query(board, start="left", goal="right", steps=18, rule="no-touching-corners")
    query = query.replace(margin=1, gap=2)
    walks = query.walks(3, seed=1)
    assert all(set(walk.cells()[1:-1].flat) <= set(range(1, 8)) for walk in walks)
    assert query.picture(walks).svg().count("18 steps from") == 3
    with pytest.raises(ValueError, match=r"end it in \.tmx"):
        query.export(walks, tmp_path / "level.tmj", level=level)
    query.export(walks, level, level=level)
    assert level.read_text().startswith(text[:-6]) and level.read_text().count("<polyline") == 3
