// The project with people in every kind of place, for the tests in engines.
import { copyOf, forge } from "./support.js";

/** Ships it, previews a new game, and gives its folder. */
export function shippedCrowd() {
  const root = copyOf("tests/crowd");
  forge(root, "ship");
  forge(root, "town", "--scale", "1");
  return root;
}
