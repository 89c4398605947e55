from playwright.sync_api import expect

from combat.big_screen import services
from combat.models import ScreenLink

# Renders sounds as a speaker would get them. The pitch is the signal's slope against its size, in Hz.
MEASURE = """async () => {
    const { SOUNDS, synthesiser } = await import("/static/combat/stage/sounds.js");
    const RATE = 22050;
    async function measure(names, weight) {
        let seed = 1;
        Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
        const audio = new OfflineAudioContext(1, 3 * RATE, RATE);
        const play = synthesiser(audio);
        audio.suspend(0.5).then(() => (names.forEach((name) => play(name, weight)), audio.resume()));
        const samples = (await audio.startRendering()).getChannelData(0);
        let peak = 0, energy = 0, slope = 0;
        samples.forEach((each, n) => {
            peak = Math.max(peak, Math.abs(each));
            energy += each ** 2;
            slope += (each - (samples[n - 1] ?? 0)) ** 2;
        });
        return { peak, energy, pitch: Math.sqrt(slope / energy) * RATE / 2 / Math.PI, last: Math.abs(samples.at(-1)) };
    }
    const names = Object.keys(SOUNDS), each = {};
    for (const name of names) each[name] = [await measure([name], 0), await measure([name], 1)];
    return { each, together: await measure([...names, ...names], 1), unknown: await measure(["kazoo"], 1) };
}"""
# Playwright's own scripts count as a gesture, so this stands in for the browser's rule: no sound before a click.
STRICT_BROWSER = """
window.started = 0;
let clicked = false;
addEventListener("click", () => (clicked = true), true);
const { get } = Object.getOwnPropertyDescriptor(BaseAudioContext.prototype, "state");
window.AudioContext = class extends AudioContext {
    allowed = false;
    get state() { return this.allowed ? get.call(this) : "suspended"; }
    async resume() {
        await super.resume();
        this.allowed = clicked;
        this.dispatchEvent(new Event("statechange"));
    }
    get currentTime() { return (started += 1), super.currentTime; }
};
"""
PLAYS = """async () => {
    started = 0;
    (await import("/static/combat/stage/sound.js")).play("hit");
    return started > 0;
}"""


def test_every_sound_is_heard_none_clips_and_heavier_is_louder_and_lower(screens):
    page = screens.laptop()
    page.goto("/static/favicon.svg")

    heard = page.evaluate(MEASURE)

    assert {"hit", "block", "whoosh", "blast", "fall", "bell", "super", "ko", "turn", "answer"} <= set(heard["each"])
    for name, weights in heard["each"].items():
        assert all(0.05 < each["peak"] < 0.95 and each["last"] < 0.001 for each in weights), name
    for name in ("hit", "block", "whoosh", "blast", "fall"):
        light, heavy = heard["each"][name]
        assert heavy["energy"] > 1.5 * light["energy"], name
        assert heavy["pitch"] < 0.9 * light["pitch"], name
    assert 0.5 < heard["together"]["peak"] < 0.95
    assert heard["unknown"]["peak"] < 0.001


def test_the_tv_asks_for_one_click_and_remembers_its_mute(screens, campaign):
    services.switch_on(campaign=campaign)
    tv = screens.laptop()
    tv.add_init_script(STRICT_BROWSER)
    tv.goto(ScreenLink.objects.get().get_absolute_url())
    request, sound = tv.get_by_role("button", name="Click for sound"), tv.get_by_role("checkbox", name="Sound")
    expect(request).to_be_visible()
    assert not tv.evaluate(PLAYS)

    request.click()
    expect(request).to_be_hidden()
    assert tv.evaluate(PLAYS)

    sound.uncheck()
    assert not tv.evaluate(PLAYS)
    tv.reload()
    expect(sound).not_to_be_checked()
    expect(request).to_be_hidden()
