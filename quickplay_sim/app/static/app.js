import "./bet.js";
import "./forms.js";
import "./grid.js";
import "./keys.js";
import "./lists.js";
import "./paper.js";
import "./play.js";
