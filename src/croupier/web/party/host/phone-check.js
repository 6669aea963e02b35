/** The desk's check that phones can get in. Until the first one has, it lists the likely causes in order. */

/** @import { Network } from "../../net/network.js" */
/** @import { QrCode } from "../../ui/qr.js" */

import { loadWords, t } from "../../core/text.js";
import { h, patch } from "../../ui/dom.js";

export function phoneCheck() {
  const element = h("div", {});
  const words = loadWords("network");
  /** @param {QrCode} code */
  const show = async (code) => {
    await words;
    const open = element.querySelector("details")?.open;
    patch(element, h("div", {}, code.network && !code.local && progress(code, code.network, open)));
  };
  return { element, show };
}

/** @param {QrCode} code @param {Network} network @param {boolean} [open] */
function progress(code, network, open) {
  const status = network.arrived ? (code.public ? "network.arrived-public" : "network.arrived") : "network.waiting";
  return [
    h("p", { class: network.arrived ? "phone-arrived" : "hint", role: "status" }, t(status)),
    !network.arrived &&
      h(
        "details",
        { class: "more phone-causes", open },
        h("summary", {}, t("network.help")),
        h(
          "ol",
          {},
          causes(code, network).map((cause) => h("li", {}, cause)),
        ),
      ),
  ];
}

/** @param {QrCode} code @param {Network} network */
function causes(code, { system }) {
  const { origin: address, port } = new URL(code.url);
  if (code.public) return [t("network.tunnel", { address })];
  return [
    t("network.address", { address }),
    ...(code.addresses.length > 1 ? [t("network.other-address")] : []),
    t(`network.firewall.${system}`, { port: port || 80 }),
    t("network.isolation"),
  ];
}
