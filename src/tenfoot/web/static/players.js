import "./posting.js";
import "./screen.js";
import "./seats.js";

if (document.querySelector(".map")) import("./map.js");
