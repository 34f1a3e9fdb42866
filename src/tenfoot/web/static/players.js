import "./screen.js";

if (document.querySelector(".map")) import("./map.js");
