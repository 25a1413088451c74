import "./forms.js";
import "./grid.js";
import "./keys.js";
import "./lists.js";
import "./play.js";
