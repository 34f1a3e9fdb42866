import type { Viewport } from "./viewport.js";

export const view: Viewport;
