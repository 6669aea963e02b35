from playwright.sync_api import expect

from tests.browser.sizes import LAPTOP, PHONE
from tests.browser.staff import press, staff_page

# Notes each noise that starts, and each thing that is said. There are two voices, one of them on a remote server.
EAR = """() => {
  window.heard = [];
  for (const kind of [AudioBufferSourceNode, OscillatorNode]) {
    const start = kind.prototype.start;
    kind.prototype.start = function (...when) {
      heard.push(kind === OscillatorNode ? "note" : when.length ? "knock" : "whirr");
      start.apply(this, when);
    };
  }
  window.said = [];
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  speechSynthesis.getVoices = () => [false, true].map((localService) => ({ localService, lang: "fr-FR" }));
  speechSynthesis.speak = ({ text, voice }) => text && said.push([text, voice.localService]);
}"""

# Plays one sound into a buffer in place of the loudspeaker, and gives its peak and the peak of its last tenth.
RENDER = """async (play) => {
  const context = new OfflineAudioContext(1, 2 * 44100, 44100);
  context.resume = async () => {};
  window.AudioContext = function () { return context; };
  const [{ sound }, { rollBall }] = await Promise.all([import("/web/sound/sound.js"), import("/web/sound/ball.js")]);
  if (play === "ball") rollBall([0.6, 0.9, 1.1]);
  else sound[play]("", "en");
  const samples = (await context.startRendering()).getChannelData(0).map(Math.abs);
  return [samples, samples.slice(-4410)].map((some) => some.reduce((a, b) => Math.max(a, b)));
}"""


def hear(page, noise):
    page.wait_for_function("(noise) => heard.includes(noise) && heard.splice(0)", arg=noise)


def test_chips_ball_and_calls_are_heard(sit):
    player = sit(numbers=[7], size=PHONE, motion=True)
    player.hold_results()
    page = player.page
    page.evaluate(EAR)
    player.place("red")
    hear(page, "knock")
    player.action("spin").click()
    hear(page, "whirr")
    player.room.hurry()
    page.wait_for_function("() => said.length >= 2")
    assert page.evaluate("said")[:2] == [["Rien ne va plus", True], ["Sept, rouge, impair et manque", True]]
    hear(page, "knock")


def test_the_mute_works_by_keyboard_and_is_remembered(sit):
    player = sit(numbers=[7], size=LAPTOP, motion=True)
    switch = player.page.get_by_role("button", name="Sound", exact=True)
    switch.press("Enter")
    player.reload()
    player.page.evaluate(EAR)
    expect(switch).to_have_attribute("aria-pressed", "false")
    player.place("red")
    player.spin()
    player.next_round()
    assert player.page.evaluate("[heard, said]") == [[], []]
    switch.press("Space")
    player.place("red")
    hear(player.page, "knock")


def test_the_television_calls_but_leaves_a_real_ball_to_make_its_own_noise(serve, visit):
    room = serve().open_room("french", "live")
    page = staff_page(visit, room, "television", motion=True)
    page.evaluate(EAR)
    page.locator("roulette-wheel").click()
    room.do("close")
    page.wait_for_function("() => said.length")
    assert set(page.evaluate("heard.splice(0)")) == {"note"}
    press(page, "Sound")
    room.do("result", pocket="0")
    expect(page.locator(".tv-call p")).to_have_text("Zéro")
    assert page.evaluate("heard") == []


def test_each_sound_is_audible_does_not_clip_and_ends(serve, visit):
    page = visit(serve(), blank=True)
    for play in ("chip", "sweep", "pay", "refuse", "call", "ball"):
        page.reload()
        page.mouse.click(1, 1)
        peak, tail = page.evaluate(RENDER, play)
        assert 0.02 < peak < 1, play
        assert tail < 0.001, play
