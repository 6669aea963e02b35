"""Older and other browsers, screens that must stay awake, and tools that are first wanted during a cut."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PLAIN_HOST
from tests.browser.network import tap
from tests.browser.other_browsers import firefox, webkit
from tests.browser.sheets import open_sheet, play_live, wait_for_tools
from tests.browser.staff import press, staff_page
from tests.serving import wait_until

_AS_OF_2022 = """
  for (const name of ["toSorted", "toReversed", "toSpliced", "with"]) delete Array.prototype[name];
  delete Navigator.prototype.userActivation;
"""
_LISTENING = """
  window.heard = [];
  speechSynthesis.speak = () => heard.push(`speech in a ${window.event?.type}`);
  window.AudioContext = class extends AudioContext {
    constructor() { super(); heard.push(`audio in a ${window.event?.type}`); }
  };
"""


def test_the_oldest_browsers_play_and_older_ones_are_told_to_update(sit, visit):
    player = wait_for_tools(sit(pace="live", script=_AS_OF_2022))
    play_live(player.room, player.token, "10 on red", 1)
    expect(open_sheet(player, "Statistics").locator(".number-grid")).to_be_visible()
    staff_page(visit, player.room, "dealer", script=_AS_OF_2022)
    older = visit(player.server, script="delete AbortSignal.prototype.throwIfAborted")
    expect(older.get_by_text("too old for Croupier")).to_be_visible()


@pytest.mark.parametrize("role", ["dealer", "television"])
def test_a_screen_that_nobody_touches_asks_to_stay_awake(serve, visit, role):
    room = serve().open_room()
    asking = "WakeLock.prototype.request = async (kind) => { window.asked = kind; return { release() {} }; }"
    staff_page(visit, room, role, script=asking).wait_for_function("window.asked === 'screen'")
    plain = staff_page(visit, room, role, host=PLAIN_HOST)
    plain.wait_for_function("!navigator.wakeLock && document.querySelector('video')?.paused === false")
    # Safari stays awake only for a file with an audio track, which is neither muted nor looped.
    plain.mouse.click(1, 1)
    plain.wait_for_function("""() => {
      const film = document.querySelector("video");
      return film.webkitAudioDecodedByteCount > 0 && !(film.muted || film.loop || film.srcObject || film.paused);
    }""")


def test_the_dealers_voice_is_an_ordinary_one_with_the_expected_accent(serve, visit):
    voices = [
        *[("Albert", "en-US"), ("Amélie", "fr-CA"), ("Daniel", "en-GB"), ("Eddy (French (France))", "fr-FR")],
        *[("Samantha", "en-US"), ("Thomas", "fr_FR"), ("Remote", "de-DE")],
    ]
    script = """async ([voices, wishes]) => {
      const { bestVoice } = await import("/web/sound/voices.js");
      const all = voices.map(([name, lang]) => ({ name, lang, voiceURI: name, localService: name !== "Remote" }));
      return wishes.map(([language, tag]) => bestVoice(all, language, [tag])?.name);
    }"""
    wishes = [("fr", "en-US"), ("fr", "fr-CA"), ("en", "fr-FR"), ("en", "en-GB"), ("de", "de-DE")]
    chosen = visit(serve(), blank=True).evaluate(script, [list(map(list, voices)), list(map(list, wishes))])
    assert chosen == ["Thomas", "Amélie", "Samantha", "Daniel", None]


def test_audio_and_speech_begin_within_a_touch(serve, visit):
    television = staff_page(visit, serve().open_room(), "television", script=_AS_OF_2022 + _LISTENING)
    press(television, "Sound")
    assert television.evaluate("heard") == ["audio in a click", "speech in a click"]


def test_a_tool_that_is_first_wanted_during_a_cut_is_whole_afterwards(sit):
    player = wait_for_tools(sit())
    page = player.page
    page.expected.append("ERR_")
    page.route("**/*", lambda route: route.abort())
    tap(page.get_by_role("button", name="Statistics"))
    expect(player.toast("cannot be reached")).to_be_visible()
    page.unroute("**/*")
    expect(open_sheet(player, "Statistics").locator(".spans")).to_have_css("display", "flex")


@pytest.mark.parametrize("launch", [firefox, webkit])
@pytest.mark.exhaustive
def test_a_round_through_prison_in_another_engine(serve, tmp_path, launch):
    server = serve([0, 1])
    with launch(tmp_path) as browser:
        browser.open(server.url)
        for target in ('[data-house="french"]', '[data-position="red"]', '[data-action="spin"][aria-disabled="false"]'):
            browser.click(target)
        for target in ('[data-choice="prison"]', '[data-action="spin"][aria-disabled="false"]'):
            wait_until(lambda target=target: server.skip(2) or (browser.text(".call") and browser.count(target)), 60)
            browser.click(target)
        wait_until(lambda: server.skip(2) or browser.count(".tally.board li") == 2, 60)
        wait_until(lambda: browser.text('[data-meter="purse"]') == "1,000")
        browser.click(".top-bar .round")
        wait_until(lambda: browser.count("dialog[open] .menu-slot button") == 7)
