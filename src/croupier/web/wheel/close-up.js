/** The winning pocket seen from close, with the ball in it and its neighbours on either side. */

/** @import { Seat } from "../net/seat.js" */

import { h, svg } from "../ui/dom.js";
import { rendered } from "../ui/render.js";

/** The rotor's centre lies this far below the lens's, and one pocket takes so many degrees of it. */
const [DEPTH, TURN] = [150, 19];

/** It shows from when the ball rests until the dealer starts to clear. @param {Seat} seat */
export function closeUp(seat) {
  const shown = () => (seat.dropping ? seat.pocket : undefined);
  const render = () => {
    const { pockets } = seat.house;
    const place = pockets.findIndex(({ pocket }) => pocket === shown());
    if (place < 0) return h("div", { class: "close-up", hidden: true });
    const wedges = [-2, 2, -1, 1, 0].map((step) => {
      const { pocket, colour } = pockets[(place + step + pockets.length) % pockets.length];
      return svg(
        "g",
        { transform: `rotate(${step * TURN} 0 ${DEPTH})`, class: step ? "beside" : "hit" },
        svg("polygon", { class: `wheel-${colour}`, points: `${corners(-56)} ${corners(56, -1)}` }),
        svg("polygon", { class: "well", points: `${corners(0)} ${corners(56, -1)}` }),
        svg("text", { y: -11 }, pocket),
      );
    });
    const lens = svg("svg", { viewBox: "-50 -50 100 100" }, wedges, svg("circle", { cy: 22, r: 13 }));
    return h("div", { class: "close-up", "aria-hidden": true }, lens);
  };
  return rendered(seat, render, shown);
}

/** The two ends of a line across a pocket. @param {number} y @param {number} [sense] */
function corners(y, sense = 1) {
  const half = sense * (DEPTH - y) * Math.tan((TURN * Math.PI) / 360);
  return `${-half},${y} ${half},${y}`;
}
