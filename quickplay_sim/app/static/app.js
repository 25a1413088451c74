import "./forms.js";
import "./grid.js";
import "./lists.js";
import "./table.js";
import { start } from "./page.js";

start();
