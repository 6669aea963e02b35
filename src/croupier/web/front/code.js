/** The box for the short code that a party's television shows. */

/** @import { CodedRoom } from "../protocol.js" */

import { go } from "../core/route.js";
import { t } from "../core/text.js";
import { request } from "../net/http.js";
import { form, textInput } from "../ui/controls.js";
import { set } from "../ui/dom.js";

export function codeBox() {
  const code = textInput("", {
    "aria-label": t("code.label"),
    placeholder: t("code.label"),
    maxlength: 100,
    dir: "ltr",
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  const submit = async () => {
    /** @type {CodedRoom} */
    const { room, invite } = await request("/api/codes", { body: { code: code.value } });
    go(`#${new URLSearchParams({ room, invite })}`);
  };
  return set(form({ action: t("code.join"), submit, control: { class: "button" } }, code), { class: "front-code" });
}
