/** Holds the page's scripts and styles to the oldest browsers in package.json. Everything else is Biome's to lint. */

import { createRequire } from "node:module";
import css from "@eslint/css";
import compat from "eslint-plugin-compat";

const require = createRequire(import.meta.url);
const { api, javascript } = require("@mdn/browser-compat-data");
const OLDEST = require("./package.json").browserslist.map((each) => each.replace("ios_saf", "safari_ios").split(" "));

/** Whether all the oldest browsers have a feature, by MDN's data. */
function usable({ __compat }) {
  return OLDEST.every(([browser, oldest]) =>
    [__compat.support[browser]].flat().some(({ version_added, version_removed, flags, prefix, alternative_name }) => {
      const since = Number.parseFloat(String(version_added).replace("≤", ""));
      return since <= Number(oldest) && !(version_removed || flags || prefix || alternative_name);
    }),
  );
}

// The plugin knows `AbortSignal.any`, but cannot tell what `list` is in `list.toSorted()`. So a member's name is
// refused outright when it is too new on everything that has it.
const members = Object.values({ ...api, ...javascript.builtins })
  .filter((owner) => owner.__compat && usable(owner))
  .flatMap((owner) => Object.entries(owner).filter(([, member]) => member.__compat?.status?.standard_track));
const old = new Set(members.filter(([, member]) => usable(member)).map(([name]) => name));
const tooNew = [...new Set(members.map(([name]) => name))].filter((name) => !old.has(name));

// A plain word, such as `role` or `delay`, is more likely one of our own fields, so it counts only where it is called.
const words = tooNew.filter((name) => /^[a-z]+$/.test(name) && name !== "inert");
const OURS = ["when"];
const message = "Too new for the oldest browsers.";

const scripts = {
  files: ["**/*.js"],
  languageOptions: { ecmaVersion: 2022 },
  plugins: { compat },
  settings: { lintAllEsApis: true },
  rules: {
    "compat/compat": "error",
    "no-restricted-properties": [
      "error",
      ...tooNew.filter((name) => !words.includes(name)).map((property) => ({ property, message })),
    ],
    "no-restricted-syntax": [
      "error",
      {
        selector: `CallExpression > .callee[property.name=/^(${words.filter((word) => !OURS.includes(word)).join("|")})$/]`,
        message,
      },
      { selector: "StaticBlock", message },
    ],
  },
};

// What every browser had by the end of 2021 is older than the oldest. The rest is listed here.
const ENDS = ["start", "end"];
// Nothing is lost where these are passed over, or they come with a prefix beside them.
const ONLY_POLISH = ["overscroll-behavior", "scrollbar-color", "user-select"];
const styles = {
  files: ["**/*.css"],
  language: "css/css",
  plugins: { css },
  rules: {
    "css/use-baseline": [
      "error",
      {
        available: 2021,
        allowProperties: ["accent-color", "appearance", "color-scheme", "contain", "outline", ...ONLY_POLISH],
        allowPropertyValues: { "overflow-wrap": ["anywhere"], "align-content": ENDS, "align-self": ENDS },
        allowSelectors: ["backdrop", "focus-visible", "fullscreen"],
      },
    ],
    "no-restricted-syntax": ["error", { selector: "FeatureRange", message }],
  },
};

export default [scripts, styles];
