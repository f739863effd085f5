// On the start screen of Open Tens: its lesson for someone new, and its rules for the rest.
import { pageData, reveal } from "../site/dom.js";
import { shelf } from "../site/storage.js";

const hasPlayed = shelf.get(`result:${pageData("variant").id}`);
const isNew = !hasPlayed && !shelf.get("solved", (solves) => solves.length >= 3);
reveal({ "open-newcomer": isNew, "open-regular": !isNew });
