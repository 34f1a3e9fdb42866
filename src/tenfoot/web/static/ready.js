// A page is drawn before its modules have run, and until they have, its controls take no taps.

document.documentElement.classList.add("loading");
addEventListener("DOMContentLoaded", () => document.documentElement.classList.remove("loading"));
