// travel-writer in the console: the guide's stages, above the answer.

import { h } from "../../toolkit.js";
import { Stages } from "./stages.js";

export default {
  answer: (turn, standard) => [h(Stages, { turn }), standard()],
};
