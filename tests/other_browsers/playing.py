"""Playing a fight, as tests/combat/playing.py does in Chromium."""

LIKING = ("initiative", "stand", "attack:", "next-hit", "roll", "take", "pass", "end-turn")
QUESTION = """
const pad = [...document.querySelectorAll(".pad.asked")].find((each) => each.checkVisibility());
return pad && [pad.id, [...pad.querySelectorAll("button[value]:enabled")].map((each) => each.value)];
"""


def tap(page, choice):
    """Waits for the choice, takes it, and waits until the page has moved on."""
    button = f'.pad button[value="{choice}"]'
    question = page.until(lambda: page.run("return arguments[0].form.id", page.see(button)), button)
    page.press("", button)
    page.see_no(f'[id="{question}"]')


def take_a_step(page):
    """Attacks and never defends. False if the page is asked nothing."""
    _, offered = page.run(QUESTION) or (None, [])
    choice = next((id for liked in LIKING for id in offered if id.startswith(liked) and id != "take-back"), None)
    if choice:
        tap(page, choice)
    return choice is not None


def fight_to_the_end(*pages):
    for _ in range(200):
        pages[0].until(lambda: pages[0].find("#finale") or any(map(take_a_step, pages)), "someone to be asked")
        if pages[0].find("#finale"):
            return
    raise AssertionError("The fight never ended.")
