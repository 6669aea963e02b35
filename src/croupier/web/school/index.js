/** The school's entry. */

/** @param {HTMLElement} _root @param {URLSearchParams} _address @param {AbortSignal} _signal */
export async function showSchool(_root, _address, _signal) {}
