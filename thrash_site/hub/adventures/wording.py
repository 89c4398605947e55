"""The Markdown that is put together from the data: a frame's note, and a scene's notes with its fight's win rates."""

from .content import POWER_LEVEL, Frame, ReadyScene, adventure, win_rates


def frame_note(frame: Frame) -> str:
    prompts = "\n".join(f"- [ ] {prompt}" for prompt in frame.prompts)
    return f"{frame.summary} {frame.advice}\n\n{prompts}\n\nAgainst them: [[{frame.faction.name}]]."


def scene_notes(scene: ReadyScene) -> str:
    return f"{scene.notes}\n\n{_odds(scene.fight)}" if scene.fight else scene.notes


def _odds(name: str) -> str:
    foes, results = adventure().fights[name].foes, win_rates()[name].results
    rows = [
        f"| {each.party} | {', '.join(foe.npc for foe in foes if foe.least_party == each.party) or 'none'} "
        f"| {each.wins / each.fights:.0%} | {each.rounds:.0f} |"
        for each in results
    ]
    method = (
        f"*The fight fits itself to the party. Each row is {results[0].fights} fights between bots, with fresh quick "
        f"starts of power level {POWER_LEVEL} who use supers and spend no Destiny.*"
    )
    return "\n".join(["| Heroes | One more foe | Heroes win | Rounds |", "|---|---|---|---|", *rows, "", method])
