
"use strict";
// Each tick is stored under a key of its own, so that one tab can never write over another's.
const unsavedTicks = new Map(); // Some browsers keep nothing for a file.

function isTicked(key) {
  try {
    return unsavedTicks.get(key) ?? localStorage.getItem(key) !== null;
  } catch {
    return false;
  }
}

function setTicked(key, isPlaced) {
  try {
    if (isPlaced) localStorage.setItem(key, "1");
    else localStorage.removeItem(key);
    unsavedTicks.delete(key);
  } catch {
    unsavedTicks.set(key, isPlaced);
  }
}
