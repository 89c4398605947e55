import json

import pytest

from campaigns.rulebook import core_rulebook
from characters.figures import Look, anchors
from characters.figures.animations import animation, animations
from characters.figures.effects import effects
from combat import engine
from combat.engine import Prop, gm_actions, kinds
from combat.npcs.move_lists import move_lists
from combat.stage import Performer, blows, director
from combat.stage.acting import Acting
from combat.stage.cast import drawing_of_object
from combat.stage.cues import Timeline
from combat.stage.scene import MARK, Scene, Strike
from tests.combat.stage.watching import Watched, script_of
from tests.thrash_site.modules.blade_duel import test_duels as duels

BLAST = {"moves": ["ki-blast"]}
COMBO = {"moves": [{"id": "combo", "name": "One Two", "ap": 3, "parts": ["punch", "kick"]}]}


def first(cues):
    return cues[0]["at"]


def test_every_kind_of_event_is_staged_or_is_listed_as_still():
    every = {kind for kind in vars(kinds).values() if isinstance(kind, kinds.Kind)}

    assert every == director.STAGED.keys() | director.STILL
    assert not director.STAGED.keys() & director.STILL


def test_a_fight_opens_with_the_splash_and_rests_on_two_stances():
    table = Watched(rolled=False)

    assert table.cues("versus")
    assert [(it["pose"], it["x"], "left" in it) for it in table.script.still] == [
        ("stance", -MARK, False),
        ("stance", MARK, True),
    ]


def test_the_wind_up_is_held_while_the_target_decides_and_the_blow_is_fetched_meanwhile():
    table = Watched().do("ann", "attack:punch", 9)

    assert (table.still["ann"]["pose"], table.still["bo"]["pose"]) == (animation("jab").windup, "stance")
    assert {"who": "ann", "pose": "jab"} in table.script.soon
    assert not table.cues("jolt")


def test_a_hit_dashes_in_lands_stops_and_backs_off():
    table = Watched().do("ann", "attack:kick", 9).do("bo", "take")
    (damage,), (spark,) = table.cues("words", style="damage"), table.cues("effect", flashes=True)
    reeling = table.cues("figure", who="bo")

    assert damage["text"] == "7"
    assert damage["at"] == spark["at"] == first(reeling) == table.script.takes[-1].blow
    assert reeling[1]["at"] - first(reeling) >= blows.HIT_STOP_MS["light"]
    assert max(cue.get("x", 0) for cue in table.cues("figure", who="ann")) > -MARK / 2
    assert table.poses("ann")[-2:] == ["hop-back", "stance"]


@pytest.mark.parametrize(("defence", "pose", "word"), [("block", "block", "Block"), ("dodge", "dodge", "Miss")])
def test_a_defence_that_holds(defence, pose, word):
    table = Watched().do("ann", "attack:kick", 1).do("bo", f"defend:{defence}", 10)

    assert pose in table.poses("bo")
    assert not {"hit", "hit-low"} & {*table.poses("bo")}
    assert word in table.words


def test_a_counter_lands_on_the_attacker():
    table = Watched().do("ann", "attack:kick", 1).do("bo", "counter:punch", 10).do("ann", "pass")

    assert "Counter" in table.words
    assert [cue["who"] for cue in table.cues("jolt")] == ["ann"]


def test_a_combo_stays_in_close_and_is_counted():
    table = Watched(ann=COMBO).do("ann", "attack:combo", 9).do("bo", "take").do("ann", "next-hit", 9)
    assert table.still["ann"].get("x", 0) > -MARK / 2

    assert "2 hits" in table.do("bo", "take").words


def test_a_projectile_flies_from_the_hand_and_hurts_when_it_arrives():
    table = Watched(ann=BLAST).do("ann", "attack:ki-blast", 9).do("bo", "take")
    (flying,) = table.cues("effect", style="fly")

    assert -MARK < flying["x"] < flying["to"][0] < MARK
    assert first(table.cues("words", style="damage")) == flying["at"] + flying["ms"]


def test_two_projectiles_cancel_in_the_middle():
    table = Watched(ann=BLAST, bo=BLAST).do("ann", "attack:ki-blast", 1).do("bo", "defend:ki-blast", 10)
    anns, bos = table.cues("effect", style="fly")

    (spark,) = table.cues("effect", flashes=True)
    assert (anns["tint"], bos["tint"]) == ("ann", "bo")
    assert anns["x"] < anns["to"][0] < spark["x"] < bos["to"][0] < bos["x"]
    assert "Cancel" in table.words


def test_a_reflected_projectile_goes_back_in_its_makers_colour():
    table = Watched(ann=BLAST, bo={"moves": ["reflect"]}).do("ann", "attack:ki-blast", 1)
    table.do("bo", "defend:reflect", 10).do("ann", "take")
    (flying,) = table.cues("effect", style="fly")

    assert (flying["tint"], flying["left"]) == ("ann", True)


def test_a_throw_carries_its_victim_who_stays_down_until_they_stand():
    table = Watched().do("ann", "attack:throw", 9).do("bo", "take")

    assert "carried" in table.poses("bo")
    assert first(table.cues("words", style="damage")) > first(table.cues("figure", who="bo", pose="carried"))
    assert table.still["bo"]["pose"] == "down"
    table.do("ann", "end-turn").do("bo", "stand")
    assert table.poses("bo")[0] == "sit-up"
    assert table.still["bo"]["pose"] == "stance"


@pytest.mark.parametrize(("answer", "pose"), [("pass", "down"), ("breakfall:breakfall", "stance")])
def test_someone_who_may_break_their_fall_is_asked_on_the_floor_and_falls_only_once(answer, pose):
    table = Watched(bo={"moves": ["breakfall"]}).do("ann", "attack:throw", 9).do("bo", "take")
    assert table.waiting == {"bo": "breakfall"}
    assert table.poses("bo")[-1] == table.still["bo"]["pose"] == "down"

    table.do("bo", answer)

    assert "launched" not in table.poses("bo")
    assert table.still["bo"]["pose"] == pose


def test_a_hold_is_kept_in_the_still_picture():
    table = Watched(ann={"moves": ["smashing-hold"]}).do("ann", "attack:smashing-hold", 9).do("bo", "take")

    assert (table.still["ann"]["pose"], table.still["bo"]["pose"]) == ("hug", "held")
    assert script_of(table.state, []).still == table.script.still


def test_a_super_has_its_cut_in():
    table = Watched(ann={"moves": [{"id": "final-murder", "name": "Landslide"}]}).set("ann", super=10)
    (cut_in,) = table.do("ann", "attack:final-murder", 9).cues("cut-in")

    assert (cut_in["who"], cut_in["text"]) == ("ann", "Landslide")


def test_only_the_last_knock_out_is_in_slow_motion_and_the_winner_poses():
    table = Watched(bo={"side": "foes"}, cy={"side": "foes"}).set("bo", health=1).set("cy", health=1)
    table.do("ann", "attack:punch", 9, on="bo").do("bo", "take")
    quick = table.cues("figure", who="bo", pose="launched")[0]["ms"]
    assert not table.cues("zoom")

    table.do("ann", "attack:punch", 9, on="cy").do("cy", "take")

    assert table.cues("figure", who="cy", pose="launched")[0]["ms"] > 2 * quick
    assert table.cues("zoom")
    assert "K.O." in table.words
    assert table.still["ann"]["pose"] in [each.keys[-1].pose for each in animations().values() if each.role == "win"]
    assert table.still["bo"]["pose"] == table.still["cy"]["pose"] == "out"


def test_in_a_crowd_the_pair_is_in_front_and_nobody_shares_a_place():
    foes = {key: {"side": "foes"} for key in ("bo", "cy", "di", "ed", "fay")}
    table = Watched(ann={"side": "us"}, gil={"side": "us"}, hal={"side": "us"}, **foes)
    table.do("ann", "attack:kick", 9, on="ed")

    assert {key for key, cue in table.still.items() if "back" not in cue} == {"ann", "ed"}
    assert len({cue["x"] for cue in table.script.still}) == 8


@pytest.mark.parametrize(("key", "art"), [("car.2", "car"), ("vault-door.1", "wooden-door"), ("piano.1", "crate")])
def test_an_object_is_stood_opposite_whoever_hits_it(key, art):
    table = Watched(objects=(Prop(key, "Thing", 1, 20),))
    table.do("ann", "attack:kick", 9, on=key)

    assert table.cues("effect", art=art)
    assert "back" in table.still["bo"]


def test_each_object_of_the_catalogue_has_its_own_drawing():
    objects = list(core_rulebook().objects)

    assert [drawing_of_object(f"{kind}.1") for kind in objects] == objects
    assert set(objects) <= effects().keys()


def test_a_listed_move_that_was_stored_without_its_animation_gets_it():
    (listed,) = (move for each in move_lists().values() for move in each.moves if move.name == "Pot Shot")

    def shown(**changes):
        move = listed.model_copy(update=changes).as_move()
        return Performer("gun", Look(), False, [move]).attack(move.name, move.name, 1).id

    assert shown(animation=None) == "gunshot"
    assert shown(animation="beam") == "beam"
    assert shown(animation=None, name="Pot Luck") == "fireball"


@pytest.mark.parametrize("move", ["final-murder", "throw"])
def test_someone_who_is_knocked_out_stays_flat_once_they_are_down(move):
    table = Watched(ann={"moves": ["final-murder"]}).set("ann", super=10).set("bo", health=1)
    poses = table.do("ann", f"attack:{move}", 9).do("bo", "take").poses("bo")

    assert set(poses[poses.index("down") :]) == {"down", "out"}


def test_nobody_is_knocked_so_high_that_the_bars_hide_their_head():
    tallest = Look(build="giant")
    for id in ("launched", "knock-back", "knock-down", "swept", "ko"):
        for key in animation(id).keys:
            assert key.y - anchors(tallest, key.pose).head[1] < 440, id


def test_the_splash_is_kept_while_any_number_of_fighters_roll_initiative():
    table = Watched(rolled=False, cy={}, di={})
    for key in list(table.waiting):
        table.do(key, "initiative")

    assert table.script.takes[0].cues[0]["do"] == "versus"
    assert "Round 1" in table.words
    assert len(table.set("ann", super=1).set("ann", super=2).script.takes) == 2


def test_a_hidden_fighter_and_a_move_not_yet_made_are_in_no_cue():
    boss = {"hidden": True, "side": "foes", "moves": ["rising-uppercut"]}
    table = Watched(bo={"side": "foes", "moves": ["rising-uppercut"]}, nightshade=boss)
    before = table.do("ann", "attack:kick", 9, on="bo").script

    assert table.set("nightshade", super=5).script == before
    assert "nightshade" not in str(before)
    assert "nightshade" in str(script_of(table.state, table.steps, engine.GM))
    assert not {cue["pose"] for cue in before.soon if cue["who"] == "bo"}
    assert "New challenger: Nightshade" in table.apply(gm_actions.Hide(on="nightshade", hidden=False)).words


def test_a_blade_duel_is_acted_out():
    playback = duels.play(duels.read_script(duels.KNOWN))
    (take,) = script_of(playback.state, [playback.events]).takes

    assert {"spark-block"} < {cue["art"] for cue in take.cues if cue["do"] == "effect" and cue.get("flashes")}
    assert any(cue["do"] == "jolt" and cue["who"] == "thug" for cue in take.cues)


@pytest.mark.parametrize("outcome", ["hit", "block", "dodge"])
def test_every_attack_can_be_acted_out_in_under_four_seconds(outcome):
    table = Watched()
    view = engine.view(table.state, engine.SPECTATOR)
    cast = {key: Performer(key, look, key == "bo") for key, look in (("ann", Look()), ("bo", Look()))}
    for made in (each for each in animations().values() if each.contact is not None):
        scene = Scene(view, cast)
        acting = Acting(scene, Timeline(scene.picture()))
        answer = [] if outcome == "hit" else [animation(outcome)]
        contact = getattr(blows, outcome)(acting, "ann", "bo", Strike("bo", made.name, made, "ann"), *answer)
        acting.take_places()
        take = acting.line.take(1)

        assert 0 < contact.at < take.ms < 4000, made.id
        assert all(cue.get("flashes") for cue in take.cues if cue.get("art", "").startswith("spark"))
        assert acting.line.figures == scene.picture()
        assert len(json.dumps(take.cues)) < 8000, made.id


def test_an_intercepted_attacker_is_thrown():
    table = Watched(ann={"moves": ["intercept-counter"]}).do("ann", "call:standing").do("ann", "end-turn")
    table.do("bo", "attack:punch", 1).do("ann", "defend:intercept-counter", 10)

    assert "Caught" in table.words
    assert "down" in table.poses("bo")
    assert table.cues("words", style="damage")[0]["x"] > 0


def test_an_attack_that_falls_short_says_so():
    table = Watched().do("ann", "attack:kick", 9)
    table.steps.append([engine.Event(kinds.FALLS_SHORT, {"who": "ann", "name": "Ann", "move": "Kick"})])

    assert table.words == ["Too far"]
    assert table.poses("ann")[-1] == "stance"


@pytest.mark.parametrize("attack", ["attack:kick", "attack:throw", "attack:ki-blast", "attack:combo"])
def test_a_duel_in_the_mirror_is_the_duel_with_its_corners_swapped(attack):
    def seen(script):
        """Without which way the effects that are the same on both sides face."""
        cues = json.loads(json.dumps([*script.still, *(cue for take in script.takes for cue in take.cues)]))
        return [cue | {"left": None} if cue.get("style") in ("burst", "rise", "swell") else cue for cue in cues]

    table = Watched(ann={"moves": BLAST["moves"] + COMBO["moves"]}).do("ann", attack, 9).do("bo", "take")

    assert (
        seen(table.script.mirrored()) == seen(script_of(table.state, table.steps, swapped=True)) != seen(table.script)
    )
