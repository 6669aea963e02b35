/** The lab's entry. */

/** @param {HTMLElement} _root @param {URLSearchParams} _address @param {AbortSignal} _signal */
export async function showLab(_root, _address, _signal) {}
