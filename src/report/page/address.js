/* exported addressOf, viewInAddress */

// The view lives after the address's #, so that a link or a reload brings it back.
const VIEW_KEYS = ["search", "verdict", "cause", "change", "sort"];

function addressOf(view) {
  const pairs = [...VIEW_KEYS.map((key) => [key, view[key]]), ...view.rows.map((path) => ["row", path])];
  return `#${new URLSearchParams(pairs.filter(([, value]) => value)).toString().replace(/%2F/g, "/")}`;
}

function viewInAddress() {
  const pairs = new URLSearchParams(location.hash.slice(1));
  return { ...Object.fromEntries(VIEW_KEYS.map((key) => [key, pairs.get(key) || ""])), rows: pairs.getAll("row") };
}
