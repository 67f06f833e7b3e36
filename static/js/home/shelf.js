/** The worlds, as cards. */
import { iconButton, segmented, textInput } from "../ui/controls.js";
import { byId, h } from "../ui/dom.js";
import { download } from "../ui/http.js";
import { icon } from "../ui/icons.js";
import { openMenu } from "../ui/menu.js";
import { remembered, Value } from "../ui/value.js";
import { addressOf, attempt, duplicate, library, moveToTrash, rename } from "./library.js";
import { ago, fileSize } from "./wording.js";

/** @import { Listed } from "./library.js" */

/** @type {Record<string, (one: Listed, other: Listed) => number>} */
const ORDERS = {
  recent: (one, other) => other.changed - one.changed,
  name: (one, other) => one.name.localeCompare(other.name, undefined, { numeric: true }),
};

/** Returns the search box. */
export function installShelf() {
  const [sought, order] = [new Value(""), remembered("home.order", "recent")];
  const finder = textInput(sought, { label: "Find a world", placeholder: "Find a world" });
  finder.dataset.key = "/";
  const options = [
    { value: "recent", label: "Recent", tip: "The last changed first" },
    { value: "name", label: "Name", tip: "In alphabetical order" },
  ];
  byId("shelf-bar").append(finder, segmented(order, { label: "Order", options }));

  function show() {
    if (!library.value) return;
    const { worlds } = library.value;
    const shown = worlds.filter(({ name }) => folded(name).includes(folded(sought.value.trim())));
    const focused = document.activeElement?.closest(".world") && document.activeElement.ariaLabel;
    byId("worlds").replaceChildren(...shown.sort(ORDERS[order.value]).map(card));
    [...byId("worlds").querySelectorAll("a, button")]
      .map((control) => /** @type {HTMLElement} */ (control))
      .find((control) => focused && control.ariaLabel === focused)
      ?.focus();
    byId("shelf-bar").hidden = !worlds.length;
    byId("nothing").hidden = shown.length > 0;
    byId("nothing").textContent = worlds.length
      ? "No world has that in its name."
      : "No worlds yet. Generate one, or drop a map or a recipe on this page.";
  }
  for (const value of [library, sought, order]) value.watch(show);
  library.watch((listing) => showBackdrop(listing?.worlds ?? []));
  return finder;
}

/** @param {string} text */
const folded = (text) => text.normalize().toLowerCase();
/** The page would otherwise reuse the picture that it has. @param {Listed} world */
const thumbnailOf = ({ name, changed }) => `${addressOf(name)}thumbnail.png?${changed}`;

/** @param {Listed[]} worlds */
function showBackdrop(worlds) {
  const [latest] = worlds.filter(({ error }) => !error).sort(ORDERS.recent);
  byId("backdrop").replaceChildren(latest ? h("img", { src: thumbnailOf(latest), alt: "" }) : "");
}

/** @param {Listed} world */
function card(world) {
  const { name, width = 0, height = 0, bytes, changed, error } = world;
  const showMenu = () => openMenu(more, menuOf(world));
  const more = iconButton({ label: `Actions for ${name}`, tip: "Actions", icon: "more", onclick: showMenu });
  const picture = error
    ? h("p", { class: "error" }, icon("warning"), error)
    : h("img", { src: thumbnailOf(world), alt: "", loading: "lazy", draggable: false });
  const facts = [error ? "" : `${width} × ${height}`, fileSize(bytes), ago(changed)];
  return h(
    "li",
    { class: "world" },
    h(
      "a",
      { href: addressOf(name), "aria-label": `Open ${name}` },
      h("div", { class: "world-picture" }, picture),
      h("strong", { class: "ellipsis", "data-tip": name }, name),
      h("span", { class: "note ellipsis" }, facts.filter(Boolean).join(" · ")),
    ),
    more,
  );
}

/** @param {Listed} world */
function menuOf({ name, error }) {
  const disabled = Boolean(error);
  return [
    { label: "Rename…", icon: "pencil", run: () => attempt(() => rename(name)) },
    { label: "Duplicate", icon: "copy", disabled, run: () => attempt(() => duplicate(name)) },
    { label: "Download", icon: "download", disabled, run: () => download(`${addressOf(name)}download`) },
    null,
    { label: "Delete", icon: "trash", danger: true, run: () => attempt(() => moveToTrash(name)) },
  ];
}
