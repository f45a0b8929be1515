// The page of a fight, for the GM, a phone or a projector.
import "./aiming.js";
import "./forecast.js";
import "./keys.js";
import "./map.js";
import "./orders.js";
import "./posts.js";
import { stayInStep } from "./live.js";

stayInStep();
