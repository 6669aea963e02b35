/** The server's constants. scripts/types writes this file. */

export const SMALL_TABLE = 8;
export const LAST_SPINS = 3;
export const LOGO_PIXELS = 512;
export const LOGO_BYTES = 45000;
export const LONGEST_SCANNED = 500;
export const ZERO_RULES = ["lose", "half", "prison", "choice"];
export const SECOND_ZERO_RULES = ["hold", "split", "halve", "lose"];
export const CHIP_KINDS = ["value", "colour"];
export const LAYOUTS = ["american", "french"];
export const CLOSINGS = ["three-laps", "at-the-drop"];
export const MARKERS = ["dolly", "rake"];
export const PAYING_ORDERS = ["player", "bet"];
export const PASS_MARK = 18;
