// Makes every board on this page the face-up table. It runs before the page's own script.
import * as parts from "../open/parts.js";
import { faceUp } from "../play/game.js";

Object.assign(faceUp, parts);
