import { Board } from "../board/board.js";
import { startLesson } from "../play/lesson.js";
import { find, pageData } from "../site/dom.js";

const board = new Board(find(".game"));
startLesson(board, pageData("variant"), () => board.cover("learned"));
board.cover(null);
